# frozen_string_literal: true

require "fileutils"
require "json"
require "tmpdir"

# One app in a process of its own, which measures what it is asked to.
class Worker
  GEMFILES = File.expand_path("../../gemfiles", __dir__)

  def self.environment(gem:, root:, resources: 10, reloading: false, every_tool: false)
    { "GEM" => gem, "RESOURCES" => resources.to_s, "ROOT" => root, "RELOADING" => reloading.to_s, "PATIENT" => ENV.fetch("PATIENT", nil),
      "EVERY_TOOL" => every_tool.to_s, "BUNDLE_GEMFILE" => "#{GEMFILES}/#{gem == "old" ? "bench_old" : "bench"}.gemfile" }
  end

  def self.serve
    require_relative "app/application"
    %w[app/data jobs meter].each { |file| require_relative file }
    require_relative "app/peers" if GEM == "ours" && RESOURCES <= 100
    require_relative "stress/step_meter" if EVERY_TOOL
    token = Bench.prepare(orders: Integer(ENV.fetch("ORDERS"))).last
    meter = EVERY_TOOL ? StepMeter.new(token) : Meter.new(Jobs.new(token))
    $stdout.sync = true
    $stdin.each_line { |line| puts JSON.generate(meter.public_send(*JSON.parse(line))) }
  end

  def initialize(orders: 2000, **app)
    @root = Dir.mktmpdir
    environment = Worker.environment(root: @root, **app).merge("ORDERS" => orders.to_s)
    command = "(bundle check || bundle install) > /dev/null && exec bundle exec ruby -r #{__FILE__} -e Worker.serve"
    @pipe = Bundler.with_original_env { IO.popen(environment, command, "r+") }
    at_exit { close }
  end

  def close = @pipe.close || FileUtils.rm_rf(@root)

  def ask(*question)
    @pipe.puts JSON.generate(question)
    JSON.parse(@pipe.gets || abort("A worker died on #{question}"), symbolize_names: true)
  end
end
