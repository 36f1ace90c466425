# frozen_string_literal: true

RSpec.describe "The rake tasks" do
  it "tools prints a table, of everything or of one user's view" do
    expect(rake(:tools).first).to match(/^volunteer_create_warning +write +id\*, reason\*, severity, category, idempotency_key +Record a/)
    expect(rake(:tools).first).to match(/^query +read +resource\*, q, .*,  +List .*\n +[a-z_, ]*parent_id\n/)
    expect(rake(:tools, AS: viewer.id.to_s).first).to include("volunteer_warning_history").and exclude("create_warning")
  end

  it "tools prints the very tools/list result as JSON" do
    WarningCategory.create!(name: "Safety")

    expect(JSON.parse(rake(:tools, FORMAT: "JSON", AS: coordinator.email).first)).to eq(rpc("tools/list", as: coordinator)["result"])
    expect(rake(:tools, FORMAT: "xml")).to match([/table or json/, 1])
  end

  it "tools without AS= prints what the settings allow, whatever the database holds" do
    names = ->(**settings) { JSON.parse(rake(:tools, FORMAT: "json", **settings).first)["tools"].pluck("name") }
    expect { WarningCategory.create!(name: "Safety") }.not_to(change { rake(:tools, FORMAT: "json") })
    expect(names.call).to include("update", "shift_cancel")
    expect(names.call(SCOPES: "read")).to include("query", "shift_upcoming").and exclude("update", "shift_cancel")

    configure(read_only: true)
    expect(names.call).to match_array(tools.keys)
  end

  it "takes AS= and SCOPES= as people type them" do
    [" #{admin.email.upcase}\n", "\u00A0#{admin.email}", " #{admin.id} "].each { |as| rake(:token, AS: as, SCOPES: " Read , WRITE,") }

    expect(ActiveadminMcp::ApiToken.all.map { |token| [token.user, token.scopes] }).to eq([[admin, %w[read write]]] * 3)
  end

  it "gives one line for a user who needs a tenant, and doctor does without one" do
    admin
    scope_by_default(AdminUser) { raise "No tenant is set" }

    expect(rake(:token, AS: admin.email)).to eq(["AS=admin@example.com cannot be looked up: No tenant is set\n", 1])
    expect(rake(:doctor)).to match([/Exposed/, 0])
  end

  it "gives one line and exits 1 for a wrong AS= or SCOPES=" do
    wrong = [{ AS: "nobody@example.com" }, { AS: "a\nb" }, { AS: "\xFF@".b }, { AS: "9" * 30 }]
    scopes = ["", " ", "admin", "read,wirte"].map { |given| { AS: admin.email, SCOPES: given } }
    results = %i[token tools].product(wrong + scopes).map { |task, settings| rake(task, **settings) }

    expect([*results, rake(:doctor, **wrong.first)]).to all(match([/\A(No AdminUser|Scopes must be) .*\n\z/, 1]))
    expect(ActiveadminMcp::ApiToken.count).to eq(0)
  end

  it "stdio does not start without a user who can sign in" do
    start = ->(as, scopes = nil) { internal(:Tasks).client(as:, scopes:) }
    viewer.lock_access!(send_instructions: false)

    { [nil] => /with AS=/, [viewer.email] => /locked or inactive/, [admin.email, "raed"] => /SCOPES=read/ }.each do |settings, line|
      expect { start.call(*settings) }.to raise_error(internal(:Tasks)::Misuse, line)
    end
    expect { start.call(admin.email, "read") }.not_to raise_error
  end

  it "token prints a token that works, and nothing else" do
    printed, = rake(:token, AS: " #{admin.email.upcase}", NAME: "Reports", SCOPES: "read")

    expect(printed).to match(/\Aaamcp_\h{64}\n\z/)
    expect(ActiveadminMcp::ApiToken.sole).to have_attributes(user: admin, name: "Reports", scopes: %w[read])
    expect(tools(token: printed.strip)).to include("shift_upcoming").and exclude("shift_cancel")
  end

  it "token makes none from bad input" do
    expect(rake(:token)).to match([/AS=/, 1])
    expect(rake(:token, AS: "#{admin.id}st")).to match([/No AdminUser/, 1])
    expect(rake(:token, AS: admin.email, SCOPES: "raed")).to match([/Scopes must be/, 1])
    expect(ActiveadminMcp::ApiToken.count).to eq(0)
  end

  it "doctor prints what is exposed and what is risky" do
    configure(route_constraints: false)
    on_volunteers { mcp hide: %i[emial] }

    expect(rake(:doctor)).to match([include("volunteer_unflag: writes, through DELETE", "route_constraints", 'mean "email"'), 0])
  end

  it "doctor prints what each resource lets be read" do
    volunteer

    expect(rake(:doctor, AS: viewer.email).first.lines(chomp: true)).to include(
      "  Appeal: id, title, body (from only:).", "  Skill: id, name (from a stock page, for this user).",
      /Volunteer: id, team_id, name, status, .*; show adds mentor_id, email, status_reason .* Secret: passport_number, /
    )
  end

  it "doctor points out the columns that only a stock CSV export hands over" do
    register_on(Donation) do
      index { column :donor }
      show { attributes_table_for(resource) { rows :team, :status, :amount, :received_at } }
    end
    create_donation

    expect(rake(:doctor, AS: admin.email).first)
      .to include("only its stock CSV export shows, which agents cannot read: details, due_on. If they should, add mcp reveal:")
  end

  it "doctor goes on past a missing table" do
    register_on(stub_const("Ghost", Class.new(ApplicationRecord)))

    expect(rake(:doctor)).to match([include("Ghost: unknown").and(match(/Skill: .*id, name/)), 0])
  end

  it "doctor says where calls are not counted together" do
    stores = { null_store: /counted per process/, memory_store: /counted per process/, file_store: /counted per machine/ }
    stores.each do |store, finding|
      allow(Rails).to receive(:cache).and_return(ActiveSupport::Cache.lookup_store(store, *("tmp/cache" if store == :file_store)))
      expect(rake(:doctor)).to match([finding, 0])
    end

    limits.calls_per_minute = nil
    expect(rake(:doctor).first).to exclude("calls_per_minute")
  end

  it "doctor says that the audit trail has no tables" do
    expect([without_table("mcp_calls") { rake(:doctor) }, rake(:doctor)]).to match([[/db:migrate/, 1], [exclude("db:migrate"), 0]])
  end

  it "doctor and token say that the tokens have no table" do
    without_table("mcp_api_tokens") do
      expect([rake(:doctor), rake(:token, AS: admin.email)]).to all(match([/install and bin.rails db:migrate/, 1]))
    end
  end

  it "doctor names a pending migration" do
    versions = ActiveRecord::Base.connection_pool.schema_migration
    versions.delete_version("20260101000005")

    expect(rake(:doctor)).to match([include("pending migrations (20260101000005). Run bin/rails db:migrate"), 0])
  ensure
    versions.create_version("20260101000005")
  end

  it "doctor says that the engine is not mounted" do
    expect(rake(:doctor)).to match([exclude("not mounted"), 0])
    draw_routes { nil }
    Rails.application.routes.draw { ActiveAdmin.routes(self) }

    expect(rake(:doctor)).to match([/not mounted.*Add mount ActiveadminMcp::Engine/, 1])
  end

  it "doctor names the user class that the admin signs in" do
    volunteer
    configure(user_class: "Volunteer")
    expect(rake(:doctor)).to match([include("is Volunteer, but the admin signs in AdminUser", 'config.user_class = "AdminUser"'), 1])

    configure(user_class: "Ability")
    expect([rake(:doctor), rake(:token, AS: "1")]).to all(match([/not an Active Record model/, 1]))

    configure(user_class: stub_const("Owner", Class.new(AdminUser)).name)
    expect(rake(:doctor)).to match([exclude("config.user_class is"), 0])
  end

  it "doctor wants config.hosts of an app that lets users in without a token" do
    expect { configure(authentication_method: ->(_) { admin }) }.to change { rake(:doctor).first["Set config.hosts"] }.from(nil)
  end

  it "doctor says that the admin turns its user away" do
    expect([departed, admin].map { |user| rake(:doctor, AS: user.email).first }).to match([/offered no tools/, exclude("no tools")])
  end

  it "doctor asks whether a GET action writes, until it says" do
    on_volunteers do
      { silent: {}, writing: { read_only: false }, reading: { read_only: true } }.each do |name, mcp|
        member_action(name, mcp: { description: "x", **mcp }) { head :ok }
      end
    end
    printed, status = rake(:doctor)

    expect([printed.scan(/(\w+) is a GET action.*Add read_only: true/), status]).to eq([[%w[volunteer_silent]], 0])
  end

  it "prune deletes what has expired, and calls only with OLDER_THAN" do
    counting_action(confirm: true)
    [3.days, 0].each do |wait|
      [probe, call("volunteer_flag", id: volunteer.id, idempotency_key: wait.to_s)]
      travel wait
    end
    left = -> { [calls, approvals, internal(:IdempotencyKey)].map(&:count) }

    expect([rake(:prune), left.call]).to match([[/keys: 1.*approvals: 1/m, 0], [4, 1, 1]])
    expect(%w[soon -1 1.5 2d].map { |days| rake(:prune, OLDER_THAN: days) }).to all(match([/whole number of days/, 1]))
    expect([4, " 2 "].map { |days| rake(:prune, OLDER_THAN: days.to_s) && left.call }).to eq([[4, 1, 1], [2, 1, 1]])
  end

  it "doctor exits 1 on a mistake, with its file and line" do
    on_volunteers { mcp_action :nothing, description: "x" }

    expect(rake(:doctor)).to match([/tasks_spec\.rb:#{__LINE__ - 2}: volunteer_nothing: /, 1])
  end
end
