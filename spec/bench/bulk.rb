# frozen_string_literal: true

# Whole jobs beside the browser's. Run it with: bundle exec rake bulk
require_relative "worker"

$stdout.sync = true
ENV["PATIENT"] = "1"
ROUNDS = Integer(ENV.fetch("ROUNDS", 5))

def median(values) = values.sort[values.size / 2]

def judged(ratio, target) = "#{ratio.round(2)} x; target #{target} #{ratio <= target ? "met" : "MISSED"}"

def wanted?(name) = name.match?(ENV.fetch("ONLY", ""))

def compare(workload, target, warm_up:, orders:)
  workers = %w[ours browser].to_h { |name| [name, Worker.new(gem: "ours", orders:)] }
  workers.each { |name, worker| worker.ask("time", warm_up, name, 1) }
  rounds = Array.new(ROUNDS) { workers.map { |name, worker| worker.ask("time", workload, name, 1)[:ms] / 1000 } }
  ours, browser = rounds.transpose.map { |seconds| median(seconds).round(2) }
  puts "#{workload}: #{ours} s of CPU, the browser #{browser} s: #{judged(median(rounds.map { |pair| pair.reduce(:/) }), target)}"
  workers.each_value(&:close)
end

# Each in a process of its own, since Ruby keeps what it has once needed.
def flat(small, large, warm_up:, orders:)
  first, second = [small, large].map do |workload|
    worker = Worker.new(gem: "ours", orders:)
    worker.ask("time", warm_up, "ours", 1)
    worker.ask("peak", workload, "ours").round.tap { worker.close }
  end
  puts "#{small}: #{first} MB at most, #{large}: #{second} MB: #{judged(second.fdiv(first), 1.15)}"
end

puts RUBY_DESCRIPTION
compare("plan 1000", 2.0, warm_up: "plan 200", orders: 2000) if wanted?("plan time")
flat("plan 500", "plan 5000", warm_up: "plan 200", orders: 5000) if wanted?("plan memory")
compare("export 20000", 0.5, warm_up: "export 2000", orders: 20_000) if wanted?("export time")
compare("drawn 20000", 1.0, warm_up: "drawn 2000", orders: 20_000) if wanted?("export time")
flat("export 100000", "export 1000000", warm_up: "export 2000", orders: 1_000_000) if wanted?("export memory")
