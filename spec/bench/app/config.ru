# frozen_string_literal: true

require_relative "application"
require_relative "data"

token = Bench.prepare.last
File.write("#{ENV.fetch("ROOT")}/token", token)
ActiveRecord::Base.connection_pool.disconnect!
text = ->(body) { [200, {}, [body]] }

map "/memory" do
  run lambda { |_|
    GC.start
    text.call(JSON.generate(Process.pid => [File.read("/proc/self/status")[/VmRSS:\s*(\d+)/, 1].to_i, GC.stat(:heap_live_slots)]))
  }
end

map "/gc" do
  run lambda { |_|
    core = ActiveadminMcp.const_get(:Core)
    toolset = ActiveadminMcp.const_get(:Catalog).current.toolset
    rule = ActiveadminMcp.const_get(:Secrets).rule
    cross = lambda do
      exchange = core::Exchange.new('{"jsonrpc":"2.0","id":1,"method":"tools/list"}', headers: { content_type: "application/json" },
                                                                                      server: { name: "a", version: "1", instructions: "" })
      [exchange.reply([toolset.list({ 0 => nil })], rule), toolset.check(0, "{}", live: nil, most_ids: nil)]
    end
    calm = cross.call
    GC.compact
    GC.stress = true
    stressed = cross.call
    GC.stress = false
    text.call(stressed == calm ? "ok" : "changed")
  }
end

run Rails.application
