# frozen_string_literal: true

# CPU time through the whole Rack stack: of `update` against the browser's edit page plus its save, and of the safeguards.
# Run it with: bundle exec ruby spec/bench/writes.rb

ENV["RAILS_ENV"] = "test"
ENV["DATABASE_URL"] = "sqlite3:tmp/bench.sqlite3"
Dir.glob("#{__dir__}/../dummy/tmp/bench.sqlite3*") { |file| File.delete(file) }
require_relative "../dummy/config/environment"
require "action_dispatch/testing/integration"

ROUNDS = 101
Rails.logger.level = :fatal
# Raised and not lifted, so that they are still checked.
ActiveadminMcp.config.limits.calls_per_minute = ActiveadminMcp.config.limits.changed_records_per_hour = 1_000_000
ActiveRecord::Migration.verbose = false
ActiveRecord::MigrationContext.new(Rails.root.join("db/migrate").to_s).migrate
load Rails.root.join("db/seeds.rb")

ActiveRecord::Schema.define do
  create_table :orders do |t|
    6.times { |number| %i[string integer date].each { |type| t.column("#{type}_#{number}", type) } }
    t.timestamps
  end
end
class Order < ApplicationRecord
end
ActiveAdmin.after_load { ActiveAdmin.register(Order) { permit_params(*Order.column_names) } }
ActiveAdmin.unload!
Rails.application.reload_routes!

admin = AdminUser.find_by!(role: "admin")
token = ActiveadminMcp::ApiToken.create!(user: admin, name: "Benchmark").raw_token
browser, client = Array.new(2) { ActionDispatch::Integration::Session.new(Rails.application) }

tool = lambda do |name, **arguments|
  client.post "/mcp", params: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name:, arguments: } }.to_json,
                      headers: { "Content-Type" => "application/json", "Authorization" => "Bearer #{token}" }
end

# What a browser would send from a page's form.
fields_on = lambda do |path|
  browser.get path
  form = Nokogiri::HTML5(browser.response.body).css("form.formtastic, form#session_new, form#new_admin_user").first
  pairs = form.css("input[name], textarea, select").reject { |node| node["type"] == "file" || node["disabled"] }.flat_map do |node|
    next node.css("option[selected]").map { |option| [node["name"], option["value"]] } if node.name == "select"

    %w[checkbox radio].include?(node["type"]) && !node["checked"] ? [] : [[node["name"], node["value"] || node.text]]
  end
  Rack::Utils.parse_nested_query(URI.encode_www_form(pairs))
end
browser.post "/admin/login", params: fields_on.call("/admin/login").merge("admin_user" => { email: admin.email, password: "password" })

cpu = lambda do |&work|
  start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :float_millisecond)
  work.call
  Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID, :float_millisecond) - start
end

# The block checks each round's work.
medians = lambda do |ways, &check|
  times = ways.transform_values { [] }
  (ROUNDS + 20).times do |round|
    ways.to_a.shuffle.each do |way, work|
      times[way] << cpu.call { work.call("#{way} #{round}") }
      check.call("#{way} #{round}") or abort "#{way} did not save its change"
    end
  end
  times.values.map { |all| all.last(ROUNDS).sort[ROUNDS / 2] }
end

puts "Ruby #{RUBY_VERSION}, Rails #{Rails.version}, ActiveAdmin #{ActiveAdmin::VERSION}; median ms of #{ROUNDS} rounds"
{ "stock pages, 18 inputs" => [Order.create!, "string_0"], "curated pages, a bare form" => [Volunteer.first, "name"],
  "curated pages, nested form" => [Event.first, "title"] }.each do |title, (record, column)|
  path = "/admin/#{record.model_name.route_key}/#{record.id}"
  fields = fields_on.call("#{path}/edit")
  ways = {
    browser: lambda do |value|
      browser.get "#{path}/edit"
      browser.post path, params: fields.deep_merge(record.model_name.param_key => { column => value })
    end,
    update: ->(value) { tool.call("update", resource: record.class.name, id: record.id, attributes: { column => value }) }
  }
  theirs, ours = medians.call(ways) { |value| record.reload[column] == value }
  puts format("%<title>-28s browser %<theirs>5.1f  update %<ours>5.1f  ratio %<ratio>.2f", title:, theirs:, ours:, ratio: ours / theirs)
end

bare = false
safeguards = ActiveadminMcp.const_get(:Calls)::Safeguards
bypass = Module.new { define_method(:run) { |call| bare ? call.attempt(ActiveadminMcp.const_get(:Admin)::Writing::Checkpoint.open) : super(call) } }
safeguards.singleton_class.prepend(bypass)
active = Volunteer.active.first
writes = { "volunteer_create_warning" => ->(text) { { reason: text } },
           "update" => ->(text) { { resource: "Volunteer", attributes: { name: text } } } }
writes.each do |name, arguments|
  ways = { bare: true, safeguarded: false }.transform_values do |skip|
    lambda do |text|
      bare = skip
      tool.call(name, id: active.id, **arguments.call(text))
    end
  end
  without, with = medians.call(ways) { |text| [active.reload.name, VolunteerWarning.last.reason].include?(text) }
  puts format("%<name>-28s bare %<without>5.1f  the safeguards add %<added>.2f", name:, without:, added: with - without)
end

Array.new(100) { |batch| Skill.insert_all!(Array.new(1000) { |number| { name: "Skill #{batch}-#{number}" } }) }
times = Array.new(5) { cpu.call { tool.call("describe_form", resource: "Event") } }
abort "The list was not cut" unless client.response.body.include?("Only the first")
puts format("describe_form, with checkboxes over 100,000 rows: %.0f", times.sort[2])
