# frozen_string_literal: true

%w[careless careless_tools round].each { |file| require_relative file }

# What a running server must stand.
class Load
  CLIENTS = 8
  ROUNDS = 30

  def initialize(server)
    @server = server
  end

  def careless
    round = rounds(1).first
    Careless.all.merge(CarelessTools.all).each do |title, (body, *expected)|
      reply = @server.request("POST", "/mcp", body)
      judge(title, reply, [reply.code.to_i, Careless.code(reply.body)], expected)
      round.call("query", resource: "Order")
    end
    CarelessTools.transfers(round.call("request_upload", filename: "a.csv")["upload_url"]).each do |title, (*request, status)|
      @server.request(*request).then { |reply| judge(title, reply, [reply.code.to_i], [status]) }
    end
    round.run
  end

  def mixed
    rounds(ROUNDS)
    before = @server.memory
    puts "  #{rounds(ROUNDS).sum(&:calls)} worked, after as many to warm up"
    @server.memory.each do |pid, (megabytes, objects)|
      megabytes -= before[pid][0]
      objects -= before[pid][1]
      verdict("a worker grew by #{megabytes.round(1)} MB and #{objects} live objects", megabytes < 6 && objects < 500)
    end
  end

  def collecting = puts("  survives GC.stress and compaction in a forked worker, over #{Round.new(@server, 1, "/gc").run.calls} calls")

  private

  def rounds(count) = (1..CLIENTS).map { |id| Thread.new { Round.new(@server, id).tap { |round| count.times { round.run } } } }.map(&:value)

  def judge(title, reply, seen, expected)
    figures = { title:, seen: seen.join(" "), ms: Float(reply["x-cpu-ms"]), bytes: reply.body.bytesize }
    verdict(format("%<title>-44s %<seen>-26s %<ms>4d ms %<bytes>5d bytes", **figures),
            seen == expected && figures[:ms] < 1000 && figures[:bytes] < 10_000)
  end
end
