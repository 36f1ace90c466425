# frozen_string_literal: true

require "rake"

RSpec.describe "The rake tasks" do
  before(:context) { Rails.application.load_tasks unless Rake::Task.task_defined?("activeadmin_mcp:tools") }

  # Gives what the task printed, and its exit status.
  def rake(task, **settings)
    stub_const("ENV", ENV.to_h.merge(settings.transform_keys(&:to_s)))
    printed = StringIO.new
    $stdout = $stderr = printed
    Rake::Task["activeadmin_mcp:#{task}"].execute
    [printed.string, 0]
  rescue SystemExit => e
    [printed.string, e.status]
  ensure
    $stdout = STDOUT
    $stderr = STDERR
  end

  it "tools prints a table, of everything or of one user's view" do
    expect(rake(:tools).first).to match(/^volunteer_create_warning +write +id\*, reason\*, severity, category, idempotency_key +Record a/)
    expect(rake(:tools, AS: viewer.id.to_s).first).to include("volunteer_warning_history").and exclude("create_warning")
  end

  it "tools prints the very tools/list result as JSON" do
    WarningCategory.create!(name: "Safety")

    expect(JSON.parse(rake(:tools, FORMAT: "JSON", AS: coordinator.email).first)).to eq(rpc("tools/list", as: coordinator)["result"])
    expect(rake(:tools, FORMAT: "xml")).to match([/table or json/, 1])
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
      "  Appeal: id, title, body (from only:).", "  Skill: id, name (from its stock index, show page, and CSV export).",
      /Volunteer: id, team_id, name, status, .*; show adds mentor_id, email, status_reason .* Secret: passport_number, /
    )
  end

  it "doctor points out the columns that only a stock CSV export hands over" do
    register_on(Donation) do
      index { column :donor }
      show { attributes_table_for(resource) { rows :team, :status, :amount, :received_at } }
    end
    create_donation

    expect(rake(:doctor).first).to match(/Donation has curated pages, but .* every column: id, team_id, donor, status/)
    expect(rake(:doctor, AS: admin.email).first).to include("only its stock CSV export hands over details, due_on. ")
  end

  it "doctor goes on past a missing table" do
    register_on(stub_const("Ghost", Class.new(ApplicationRecord)))

    expect(rake(:doctor)).to match([include("Ghost: unknown", "Skill: id, name"), 0])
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
    expect([without_table("mcp_calls") { rake(:doctor).first }, rake(:doctor).first]).to match([/db:migrate/, exclude("db:migrate")])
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
