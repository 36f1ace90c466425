# frozen_string_literal: true

# Sends jobs through the whole Rack stack, and measures nothing else.
class Meter
  def self.cpu = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :float_millisecond)

  # From now on, the block is round each call into the native library.
  def self.around_core(&around)
    native = ActiveadminMcp.const_get(:Native)
    [native.singleton_class, native::Exchange.singleton_class, native::Exchange, native::Catalog, native::Secrets,
     native::Sheet.singleton_class, native::Sheet].each do |owner|
      names = owner.instance_methods(false)
      owner.prepend(Module.new { names.each { |name| define_method(name) { |*given| around.call(-> { super(*given) }) } } })
    end
  end

  def initialize(jobs)
    @jobs = jobs
  end

  # The mean of some runs.
  def time(workload, contender, runs)
    samples = Array.new(runs) { run(@jobs.build(workload, contender)) }
    %i[ms objects].to_h { |figure| [figure, samples.sum { |sample| sample[figure] }.fdiv(runs)] }
  end

  # Apart from `time`, because watching costs CPU.
  def watch(workload, contender)
    job = @jobs.build(workload, contender)
    sql = 0
    count = ->(event) { sql += 1 unless event.payload[:cached] || %w[SCHEMA TRANSACTION].include?(event.payload[:name]) }
    body = ActiveSupport::Notifications.subscribed(count, "sql.active_record") { send_all(job) }
    { sql:, bytes: Jobs.text(body).bytesize }
  end

  # The percentage of our time that is spent in the native library.
  def core_share(workload, contender)
    time_core unless @core
    @core = 0
    total = Array.new(20) { run(@jobs.build(workload, contender))[:ms] }.sum
    (100 * @core / total).round
  end

  # Without the files that are mapped, such as the growing database.
  def megabytes = File.read("/proc/self/status")[/RssAnon:\s*(\d+)/, 1].to_i / 1024.0

  # The most megabytes that the process holds while one job runs.
  def peak(workload, contender)
    job = @jobs.build(workload, contender)
    most = megabytes
    watcher = Thread.new { loop { sleep(0.02) && (most = [most, megabytes].max) } }
    body = send_all(job)
    watcher.kill
    job.check.call(body) ? most : abort("A wrong reply: #{body[0, 500]}")
  end

  # Tells the catalogs apart.
  def reload
    Rails.application.reloader.reload!
    GC.compact
    ActiveadminMcp.const_get(:Admin)::Catalog.current.object_id
  end

  private

  def run(job)
    objects = GC.stat(:total_allocated_objects)
    start = Meter.cpu
    body = send_all(job)
    sample = { ms: Meter.cpu - start, objects: GC.stat(:total_allocated_objects) - objects }
    !body.include?('"isError":true') && job.check.call(body) ? sample : abort("A wrong reply, or a lost change: #{body[0, 500]}")
  end

  def send_all(job)
    last = nil
    job.requests.each do |env|
      status, _, body = Rails.application.call(env)
      abort "HTTP #{status} from #{env["PATH_INFO"]}" if status >= 400
      last = (+"").tap { |text| body.each { |chunk| text << chunk } }
    ensure
      body.try(:close)
    end
    last
  end

  def time_core
    Meter.around_core do |entry|
      start = Meter.cpu
      entry.call.tap { @core += Meter.cpu - start }
    end
  end
end
