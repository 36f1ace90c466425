# frozen_string_literal: true

# Growth, memory and careless requests, on loopback. Run it with: bundle exec rake stress
require "net/http"
require_relative "../dummy/script/local_app"
require_relative "careless"
require_relative "worker"

$stdout.sync = true
FAILURES = [] # rubocop:disable Style/MutableConstant

def verdict(line, held)
  FAILURES << line unless held
  puts "  #{line}#{"   FAILED" unless held}"
end

# `work` is how much more there is to do.
def growth(title, small, large, work: 10)
  first, second = [small, large].map do |worker, workload|
    worker.ask("time", workload, "ours", 10)
    Array.new(5) { worker.ask("time", workload, "ours", 2) }.sort_by { |sample| sample[:ms] }[2]
  end
  time, objects = %i[ms objects].map { |figure| second[figure] / first[figure] }
  # A larger heap makes each collection dearer, so time has some room.
  verdict(format("%<title>-24s %<time>5.1f x the time, %<objects>5.1f x the objects", title:, time:, objects:),
          time < work * 1.5 && objects < work * 1.05)
end

puts "At ten times the size"
base = Worker.new(gem: "ours", resources: 100, orders: 20_000)
large = Worker.new(gem: "ours", resources: 1000, orders: 200_000)
growth("5,000 tools, listed", [base, "list"], [large, "list"])
growth("5,000 tools, one called", [base, "member"], [large, "member"], work: 1)
# Its total is counted over every row.
growth("200,000 rows", [base, "query 25"], [large, "query 25"])
growth("1,000 batch ids", [base, "batch 100"], [base, "batch 1000"])
growth("200 nested children", [base, "children 20"], [base, "children 200"])
memory = large.ask("megabytes") / base.ask("megabytes")
verdict("the process has #{memory.round(1)} x the memory", memory < 10)
[base, large].each(&:close)

root = Dir.mktmpdir
port = LocalApp.free_port
puma = spawn(Worker.environment(gem: "ours", root:), "puma", "--bind", "tcp://127.0.0.1:#{port}", "--workers", "2", "--threads", "4:4",
             "--preload", "#{__dir__}/app/config.ru", out: "#{root}/puma.log")
at_exit { Process.kill("TERM", puma) && Process.wait(puma) && FileUtils.rm_rf(root) }
600.times { File.read("#{root}/puma.log").scan("booted").size == 2 ? break : sleep(0.1) }
headers = { "Content-Type" => "application/json", "Authorization" => "Bearer #{File.read("#{root}/token")}" }
post = ->(body, path = "/mcp") { Net::HTTP.start("127.0.0.1", port, nil) { |http| http.post(path, body, headers) } }
works = ->(*request) { JSON.parse(post.call(*request).body).fetch("result")["isError"] != true }
mixed = [Careless.rpc("ping", {}), Careless.rpc("tools/list", {}), Careless.call("query", resource: "Order"),
         Careless.call("show", resource: "Order", id: 7), Careless.call("order_annotate", id: 7, note: "Mixed"),
         Careless.call("aggregate", resource: "Order", group_by: %w[status]),
         Careless.call("update", resource: "Order", id: 8, attributes: { note: "Mixed" })]

puts "Careless requests"
mixed.each(&works)
Careless.all.each do |title, (body, *expected)|
  start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  reply = post.call(body)
  seconds = Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
  seen = [reply.code.to_i, Careless.code(reply.body)]
  figures = { title:, seen: seen.join(" "), ms: seconds * 1000, bytes: reply.body.size }
  verdict(format("%<title>-34s %<seen>-26s %<ms>4d ms %<bytes>5d bytes", **figures),
          seen == expected && seconds < 1 && reply.body.size < 10_000 && works.call(mixed.fetch(2)))
end

puts "5,000 mixed calls from 8 clients, after 5,000 to warm up"
load = -> { Array.new(8) { Thread.new { mixed.cycle.first(625).count(&works) } }.sum(&:value) }
workers = -> { 200.times.with_object({}) { |_, all| all.size == 2 ? (break all) : all.merge!(JSON.parse(post.call("", "/memory").body)) } }
load.call
before = workers.call
verdict("every call worked", load.call == 5000)
workers.call.each do |pid, (megabytes, objects)|
  megabytes -= before[pid][0]
  objects -= before[pid][1]
  verdict("a worker grew by #{megabytes.round(1)} MB and #{objects} live objects", megabytes < 6 && objects < 500)
end

puts "The native library"
verdict("survives GC.stress and compaction in a forked worker", mixed.all? { |body| works.call(body, "/gc") })
reloading = Worker.new(gem: "ours", reloading: true)
catalogs = Array.new(20) { reloading.ask("reload").tap { ["list", "member", "query 25"].each { reloading.ask("time", _1, "ours", 1) } } }
verdict("survives 20 reloads of the app's code", catalogs.uniq.size == 20)
abort "#{FAILURES.size} failed" if FAILURES.any?
