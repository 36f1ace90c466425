# frozen_string_literal: true

# Growth, memory and careless requests, on loopback. Run it with: bundle exec rake stress
require_relative "worker"
%w[growth load server].each { |file| require_relative "stress/#{file}" }

$stdout.sync = true
# A busy machine would otherwise end a long read.
ENV["PATIENT"] = "1"
FAILURES = [] # rubocop:disable Style/MutableConstant

def verdict(line, held)
  FAILURES << line unless held
  puts "  #{line}#{"   FAILED" unless held}"
end

def section(title)
  return unless title.match?(ENV.fetch("ONLY", ""))

  puts title
  yield
end

section("Requests at ten times the size") { Growth.of_requests }
uncalled = Growth::TOOLS.keys.map { |kind| section("#{kind} steps at ten times the size") { Growth.of_steps(kind) } }
verdict("built-in tools that no step calls: #{uncalled.reduce(:&)}", uncalled.reduce(:&).empty?) if uncalled.all?

server = nil
load = -> { Load.new(server ||= Server.new) }
section("Careless requests") { load.call.careless }
section("Mixed calls from 8 clients") { load.call.mixed }
section("The native library") do
  load.call.collecting
  reloading = Worker.new(gem: "ours", reloading: true)
  catalogs = Array.new(20) { reloading.ask("reload").tap { ["list", "member", "query 25"].each { reloading.ask("time", _1, "ours", 1) } } }
  verdict("survives 20 reloads of the app's code", catalogs.uniq.size == 20)
end
abort "#{FAILURES.size} failed" if FAILURES.any?
