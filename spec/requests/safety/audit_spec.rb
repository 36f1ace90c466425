# frozen_string_literal: true

RSpec.describe "The audit trail" do
  def announced(&)
    seen = []
    ActiveSupport::Notifications.subscribed(->(event) { seen << event.payload }, "call.activeadmin_mcp", &)
    seen
  end

  it "has who did what, and how it ended" do
    result = call("volunteer_create_warning", id: volunteer.id, reason: "Late", severity: " HIGH ")
    effects = result["effects"].merge("records" => result.dig("effects", "records").map { |record| record.except("changes") })

    expect(calls.sole).to have_attributes(
      user: admin, token: token_record, tool: "volunteer_create_warning", outcome: "ok", effects:,
      arguments: { "id" => volunteer.id.to_s, "reason" => "Late", "severity" => "high" },
      changed_records: 1, dry_run: false, replayed: false, duration: be_between(0.0001, 60)
    )
  end

  it "has a row for each built-in write, and none for a read" do
    event = create("Event", attributes: { team_id: kitchen.id, title: "Fair" })
    update("Event", id: event["id"], attributes: { title: "Fête" })
    add_comment("Event", id: event["id"], body: "Hello")
    [query("Event"), show("Event", id: event["id"]), call("volunteer_warning_history", id: volunteer.id), tools]
    destroy("Event", id: event["id"])

    expect(calls.pluck(:tool, :outcome)).to eq(%w[create update add_comment destroy].product(["ok"]))
    expect(calls.second.arguments).to eq("resource" => "Event", "id" => event["id"].to_s, "attributes" => { "title" => "Fête" })
  end

  it "has each refusal, by its code" do
    call("volunteer_create_warning", id: volunteer.id)
    call("volunteer_flag", { id: 0 }, as: coordinator)
    call("volunteer_flag", { id: volunteer.id }, as: viewer)
    call("volunteer_flag", { id: volunteer.id }, token: token_for(admin, scopes: "read"))
    call("volunteer_create_warning", id: create_volunteer(status: :pending).id, reason: "Late")
    create("Event", attributes: { team_id: kitchen.id })
    create("Nothing", attributes: {})

    expect(calls.pluck(:outcome))
      .to eq(%w[invalid_arguments not_found not_authorized not_authorized not_permitted validation_failed not_found])
    expect(calls.third.user).to eq(viewer)
  end

  it "keeps large arguments only of a call that ran" do
    counting_action
    [0, volunteer.id].each { |id| probe(id:, note: "x" * 20_000) }

    expect(calls.map(&:arguments)).to match([{ "omitted" => /\A200\d\d bytes/ }, include("note" => "x" * 20_000)])
  end

  it "is written and committed before the body, with no outcome yet" do
    probe_action { render json: { rows: ActiveadminMcp::Call.pluck(:outcome), open: ActiveRecord.all_open_transactions.size } }

    expect(probe["data"]).to eq("rows" => [nil], "open" => 0)
  end

  it "keeps what a failed body had already done" do
    probe_action { resource.update!(flagged: true) && raise("Boom") }

    expect(probe).to fail_with(:failed)
    expect(calls.sole).to have_attributes(outcome: "failed", changed_records: 1, effects: include("writes" => 1))
    expect(reported_errors.size).to eq(1)
  end

  it "outlives a rollback by the app's around_call" do
    configure(around_call: ->(*, &call) { ActiveRecord::Base.transaction { call.call && raise(ActiveRecord::Rollback) } })
    counting_action

    expect(probe).to be_unconfirmed
    expect(calls.sole).to have_attributes(changed_records: 0, effects: include("writes" => 0))
  end

  it "stops a write, but no read, when it cannot be written" do
    counting_action
    without_table("mcp_calls") do
      expect([probe, edit(volunteer, hours: 9)]).to all(fail_with(:failed, /audit trail, so nothing was run/))
      expect(queried("Volunteer", :hours)).to eq([0])
    end

    expect(reported_errors).to all(be_a(ActiveRecord::StatementInvalid)).and have_attributes(size: 2)
    expect([probe, runs]).to match([be_done, 1])
  end

  it "still tells what the body did when its row cannot be completed" do
    counting_action
    allow(internal(:Calls)::Safeguards::AuditSql).to receive(:update).and_raise(ActiveRecord::ConnectionFailed)

    expect([probe, runs, calls.sole.outcome]).to match([be_done, 1, nil])
    expect(reported_errors.size).to eq(1)
  end

  it "keeps NUL, large numbers and any text as they came" do
    echo_action(note: {}, count: { type: :number })
    post_mcp(%({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"volunteer_probe",
               "arguments":{"note":"a\\u0000 '; -- 🙂","count":12345678901234567890.25}}}))

    expect(calls.sole[:arguments]).to include("12345678901234567890.25")
    expect(calls.sole.arguments["note"]).to include("'; -- 🙂").or eq("[FILTERED]")
  end

  it "names the user of an app's own authentication, who has no token" do
    user = admin
    configure(authentication_method: ->(_request) { user })
    call("volunteer_flag", id: volunteer.id)

    expect(calls.sole).to have_attributes(user:, token: nil, outcome: "ok")
  end

  it "lets PaperTrail name the acting user" do
    on_volunteers do
      collection_action(:probe, method: :post, mcp: { description: "x" }) { Donation.sole.increment(:amount).save! && head(:ok) }
    end
    change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)
    donation = create_donation
    [admin, coordinator].each { |user| call("volunteer_probe", {}, as: user) }

    expect(donation.versions.pluck(:whodunnit)).to eq([admin.email, coordinator.email])
    expect(PaperTrail.request.whodunnit).to be_nil
  end

  it "announces every call, reads and refusals too" do
    seen = announced { [query("Volunteer"), call("volunteer_flag", id: volunteer.id), call("volunteer_flag"), call("nothing"), tools] }

    expect(seen.pluck(:tool, :outcome))
      .to eq([%w[query ok], %w[volunteer_flag ok], %w[volunteer_flag invalid_arguments], %w[nothing not_found]])
    expect(seen.second).to include(user: admin, token: token_record, effects: include(writes: 1), dry_run: false, replayed: false)
  end

  it "gives the result although a subscriber raises" do
    counting_action
    result = ActiveSupport::Notifications.subscribed(->(*) { raise "Boom" }, "call.activeadmin_mcp") { probe }

    expect([result, runs, reported_errors.size]).to match([be_done, 1, 1])
  end

  it "costs a read no write but an occasional last_used_at" do
    default_token
    written = Array.new(2) { statements_during { query("Volunteer") }.pluck(:sql).grep_v(/\A\s*(SET STATEMENT .* FOR )?SELECT/i) }

    expect(written).to match([[/UPDATE .mcp_api_tokens. SET \S*last_used_at/], []])
  end

  describe "over MCP" do
    before { call("volunteer_flag", id: volunteer.id) }

    it "cannot be reached, nor can tokens, even if the app registers them" do
      register do
        ActiveAdmin.register(ActiveadminMcp::Call, as: "Trail") do
          mcp destroy: true
          member_action(:wipe, method: :post, mcp: { description: "x" }) { resource.destroy! }
        end
        ActiveAdmin.register(ActiveadminMcp::ApiToken, as: "Key")
      end

      expect([query("Trail"), destroy("Trail", id: calls.first.id), query("Key"), create("Key", attributes: {})])
        .to all(fail_with(:not_found))
      expect(call("list_resources")["resources"].pluck("name")).to exclude("Trail").and exclude("Key")
      expect(tools.keys.grep(/trail|mcp/)).to be_empty
    end

    it "cannot be reached through an association" do
      model = stub_const("Staff", Class.new(ApplicationRecord) { self.table_name = "admin_users" })
      model.has_many :trail, class_name: "ActiveadminMcp::Call", foreign_key: :user_id
      model.has_many :keys, class_name: "ActiveadminMcp::ApiToken", foreign_key: :user_id
      model.accepts_nested_attributes_for :keys
      model.define_singleton_method(:ransackable_associations) { |_ = nil| %w[trail keys] }
      [ActiveadminMcp::Call, ActiveadminMcp::ApiToken].each do |own|
        allow(own).to receive(:ransackable_attributes).and_return(own.column_names)
      end
      register_on(model) do
        permit_params :role, keys_attributes: %i[id name expires_at]
        filter :trail_tool, as: :string
        form { |f| f.inputs(:role) + f.inputs { f.has_many(:keys) { |key| key.input :name } } }
      end

      expect([query("Staff", include: %w[trail]), query("Staff", include: %w[keys]), query("Staff", q: { trail_tool_eq: "x" }),
              update("Staff", id: admin.id, attributes: { keys_attributes: [{ id: token_record.id, name: "Mine" }] })])
        .to all(fail_with(:invalid_arguments))
      expect(update("Staff", id: admin.id, attributes: { role: "admin" })).to exclude("code")
      expect(token_record.name).to eq("Spec")
    end
  end

  it "announces a call past the rate limit" do
    freeze_time
    limits.calls_per_minute = 1
    expect(announced { 2.times { query("Skill") } }.pluck(:outcome)).to eq(%w[ok rate_limited])
  end

  it "is as closed to MCP as the gem's other tables, even if the app registers them" do
    models = %i[Approval Client Credential IdempotencyKey].index_with { |name| internal(name) }
    register { models.each { |name, model| ActiveAdmin.register(model, as: "Own#{name}") } }

    expect(models.keys.map { |name| query("Own#{name}") }).to all(fail_with(:not_found))
  end
end
