# frozen_string_literal: true

# The gem beside its peers. Run it with: bundle exec rake bench
require_relative "worker"

ROUNDS = Integer(ENV.fetch("ROUNDS", 31))
WARM_UP = 80
RUNS = 5
# For each workload and number of resources: the peers, and the most CPU time that we may take of theirs.
TARGETS = {
  ["ping", 10] => { floor: 1.3, old: nil, sdk: nil },
  ["list", 10] => { old: 0.35, sdk: 1.0 }, ["list", 100] => { old: 0.25, sdk: 0.75 },
  ["member", 10] => { old: 0.85, browser: 2.0, sdk: nil, floor: nil }, ["member", 100] => { old: 0.22, sdk: 1.0 },
  ["batch 100", 10] => { old: 0.85, browser: nil, sdk: nil, floor: nil },
  ["query 25", 10] => { old: 0.9, sdk: 0.75, floor: nil }, ["query 100", 10] => { old: 0.75, sdk: 0.75, floor: nil },
  ["update", 10] => { browser: 1.0, old: nil, "browser, no gem": nil }
}.select { |(workload), _| workload.match?(ENV.fetch("ONLY", "")) }.freeze

Cell = Struct.new(:workload, :resources, :contender, :samples) do
  def gem = { old: "old", "browser, no gem": "none" }.fetch(contender, "ours")

  # A browser has a process of its own, so that the two differ only in the gem.
  def ask(question, *more) = WORKERS[[gem, resources, contender.start_with?("browser")]].ask(question, workload, contender[/\w+/], *more)

  def times = samples.map { |sample| sample[:ms] }

  def objects = quartiles(samples.map { |sample| sample[:objects] })[1]
end
WORKERS = Hash.new { |workers, key| workers[key] = Worker.new(gem: key[0], resources: key[1]) }

def quartiles(values) = values.sort.values_at(values.size / 4, values.size / 2, values.size * 3 / 4)

def ratios(one, other) = quartiles(one.times.zip(other.times).map { |mine, theirs| (mine / theirs).round(2) })

def judged(ratio, target) = "#{ratio.round(2)} x; target #{target} #{ratio <= target ? "met" : "MISSED"}"

def report(cell, ours, target)
  low, middle, high = quartiles(cell.times)
  seen = cell.ask("watch")
  least, ratio, most = ratios(ours, cell)
  against = "ours is #{target ? judged(ratio, target) : "#{ratio} x"} (#{least} to #{most})"
  last = cell.equal?(ours) ? "#{cell.ask("core_share")}% in the core" : against
  puts format("  %<name>-16s %<middle>6.2f ms (%<low>.2f to %<high>.2f) %<objects>7d objects %<sql>4d SQL %<bytes>7d bytes   %<last>s",
              name: cell.contender, middle:, low:, high:, objects: cell.objects, **seen, last:)
end

def boot_ms(gem)
  Dir.mktmpdir do |root|
    script = "require '#{__dir__}/app/application'; print Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :millisecond)"
    Integer(IO.popen(Worker.environment(gem:, root:), [RbConfig.ruby, "-e", script], &:read))
  end
end

groups = TARGETS.map { |(workload, resources), peers| [:ours, *peers.keys].map { |name| Cell.new(workload, resources, name, []) } }
groups.flatten.each { |cell| cell.ask("time", WARM_UP) }
ROUNDS.times { groups.flatten.shuffle.each { |cell| cell.samples << cell.ask("time", RUNS) } }

puts "#{RUBY_DESCRIPTION}\nCPU time: the median and the quartiles of #{ROUNDS} shuffled rounds of #{RUNS} runs"
groups.zip(TARGETS) do |cells, ((workload, resources), targets)|
  puts "#{workload}, #{resources * 5} tools"
  cells.each { |cell| report(cell, cells.first, targets[cell.contender]) }
end

unless ENV["ONLY"]
  cells = groups.flatten.to_h { |cell| [cell.to_a.first(3), cell] }
  puts "member: #{judged(cells[["member", 100, :ours]].objects / cells[["member", 10, :ours]].objects, 1.05)}, in objects, with 500 tools"
  ["query 25", "query 100"].each do |workload|
    ours, old = %i[ours old].map { |name| cells[[workload, 10, name]].ask("watch")[:bytes] }
    puts "#{workload}: #{judged(ours.fdiv(old), 0.8)}, in bytes of text, against old"
  end
  low, middle, high = ratios(cells[["update", 10, :browser]], cells[["update", 10, :"browser, no gem"]])
  puts "browser: #{middle} x (#{low} to #{high}) with the gem loaded"
  with, without = Array.new(11) { %w[ours none].map { |gem| boot_ms(gem) } }.transpose.map { |times| quartiles(times)[1] }
  puts "boot: #{with} ms with the gem, #{without} ms without: #{(100.0 * (with - without) / without).round(1)}% more"
end
