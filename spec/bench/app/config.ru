# frozen_string_literal: true

require_relative "application"
require_relative "data"
require_relative "../meter"

token = Bench.prepare.last
File.write("#{ENV.fetch("ROOT")}/token", token)
ActiveRecord::Base.connection_pool.disconnect!

map "/memory" do
  run lambda { |_|
    GC.start
    # Without the VM's own: YJIT keeps a method entry each time that `update_all` follows Kaminari's `page`.
    objects = ObjectSpace.count_objects.except(:TOTAL, :FREE, :T_IMEMO).values.sum
    [200, {}, [JSON.generate(Process.pid => [Meter.new(nil).megabytes, objects])]]
  }
end

# From the first such request on, each allocation by the native library collects.
stress = lambda do |entry|
  GC.stress = true
  entry.call
ensure
  GC.stress = false
end
stressed = nil

map "/gc" do
  run lambda { |env|
    stressed ||= Meter.around_core(&stress)
    GC.compact
    Rails.application.call(env.merge("SCRIPT_NAME" => "", "PATH_INFO" => "/mcp"))
  }
end

# A worker's own time, which a busy machine does not lengthen.
run lambda { |env|
  start = Meter.cpu
  Rails.application.call(env).tap { |_, headers| headers["x-cpu-ms"] = (Meter.cpu - start).to_s }
}
