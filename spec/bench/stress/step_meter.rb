# frozen_string_literal: true

%w[rack_client steps resource_steps row_steps record_steps plan_steps import_steps].each { |file| require_relative file }

# Runs steps inside a worker, and gives their cost and the most memory that the process held.
class StepMeter
  def initialize(token)
    @client = RackClient.new(token)
    @steps = Hash.new { |all, name| all[name] = Object.const_get(name).new(@client) }
  end

  def warm_up(steps, names) = names.each { |name| measure(steps, name, 1) }

  def measure(steps, name, scale)
    steps = @steps[steps].tap { |found| found.scale = scale }
    size = nil
    samples, megabytes = watched do
      Array.new(steps.class::RUNS[name.to_sym]) { @client.cost { size = steps.public_send(name) } }
    end
    samples.sort_by { |sample| sample[:ms] }[samples.size / 2].merge(size:, megabytes:)
  end

  def uncalled = @client.rpc("tools/list").fetch("tools").pluck("name").grep_v(/\Aorder/) - @client.called

  private

  def watched
    meter = Meter.new(nil)
    most = 0
    watcher = Thread.new { loop { sleep(0.02) && (most = [most, meter.megabytes].max) } }
    [yield, [most, meter.megabytes].max]
  ensure
    watcher.kill
  end
end
