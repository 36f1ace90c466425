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
    [200, {}, [JSON.generate(Process.pid => [Meter.new(nil).megabytes, GC.stat(:heap_live_slots)])]]
  }
end

# Collects at every allocation, but only while the native library has control.
stress = TracePoint.new(:c_call, :c_return) do |point|
  GC.stress = point.event == :c_call if Meter.native?(point.self)
end

map "/gc" do
  run lambda { |env|
    GC.compact
    stress.enable { Rails.application.call(env.merge("SCRIPT_NAME" => "", "PATH_INFO" => "/mcp")) }
  }
end

run Rails.application
