# frozen_string_literal: true

require_relative "dummy/script/local_app"

RSpec.describe ActiveadminMcp::TestHelper do
  include described_class

  def warn_volunteer(as:, **more) = mcp_call("volunteer_create_warning", { id: volunteer.id, reason: "Late", **more }, as:)

  it "gives the tools that HTTP gives" do
    expect([admin, viewer].map { |user| mcp_tools(as: user) }).to eq([admin, viewer].map { |user| tools(as: user).values })
  end

  it "runs a call as the user, and audits it" do
    expect(warn_volunteer(as: coordinator)).to be_done
    expect(volunteer.warnings.sole.issued_by).to eq(coordinator)
    expect(calls.sole).to have_attributes(user: coordinator, token: nil, tool: "volunteer_create_warning", outcome: "ok")
  end

  it "finds a user who needs a tenant, and leaves the test's own tenant as it was" do
    admin
    stub_const("Hosting", Class.new(ActiveSupport::CurrentAttributes) { attribute :tenant })
    scope_by_default(AdminUser) { Hosting.tenant ? all : raise("No tenant is set") }
    configure(around_call: ->(_, _, &call) { Hosting.set(tenant: "north", &call) })
    Hosting.tenant = "south"

    expect([mcp_tools(as: admin).pluck("name"), Hosting.tenant]).to match([include("query"), "south"])
  end

  it "turns away a user who is no longer of user_class" do
    stub_const("Staff", Class.new(AdminUser) { self.inheritance_column = "role" })
    stub_const("Boss", Class.new(Staff) { def self.finder_needs_type_condition? = true })
    configure(user_class: "Boss")
    AdminUser.where(id: admin.id).update_all(role: "Boss")
    boss = Boss.find(admin.id)
    expect(mcp_call("nothing", as: boss)).to be_an_unknown_tool

    AdminUser.where(id: admin.id).update_all(role: "Staff")
    expect(mcp_call("nothing", as: boss)).to fail_with(:not_authorized)
  end

  it "takes Ruby values, and arguments without braces" do
    echo_action(day: { format: :date }, price: { type: :number })

    expect(mcp_call(:volunteer_probe, day: Date.new(2030, 1, 7), price: BigDecimal("1.5"), as: admin)["data"])
      .to eq("day" => "2030-01-07", "price" => "1.5")
  end

  it "gives every failure an error and a code" do
    limits.request_bytes = 300

    expect(warn_volunteer(as: admin, severity: "dire")).to fail_with(:invalid_arguments)
    expect(warn_volunteer(as: admin, reason: "x" * 300)).to fail_with(:too_large)
    expect(warn_volunteer(as: viewer)).to be_an_unknown_tool.and include("error" => /Unknown tool/)
    expect(warn_volunteer(as: departed)).to fail_with(:not_authorized)
    expect(VolunteerWarning.count).to eq(0)
  end

  it "goes by the user in the database" do
    expect(mcp_tools(as: admin)).to be_present
    AdminUser.find(admin.id).lock_access!(send_instructions: false)

    expect([mcp_tools(as: admin), warn_volunteer(as: admin)]).to match([[], fail_with(:not_authorized, /locked/)])
  end

  it "keeps keys and limits within a test, and not between tests" do
    freeze_time
    limits.calls_per_minute = 2
    results = Array.new(3) { warn_volunteer(as: admin, idempotency_key: "k") }
    next_test = Object.new.extend(described_class)

    expect(results).to match([be_done, include("replayed" => true), fail_with(:rate_limited)])
    expect(next_test.mcp_call("query", { resource: "Volunteer" }, as: admin)).to include("count" => 1)
  end

  it "raises for something that is not a saved user" do
    [nil, admin.email, volunteer, AdminUser.new].each do |as|
      expect { mcp_tools(as:) }.to raise_error(ArgumentError, /as: must be a saved AdminUser/)
    end
  end

  it "works in Minitest, inside its transactions", :process do
    app = LocalApp.new(environment: "test")

    expect(app.rails("test", "test/mcp_test.rb")).to match(/2 runs, \d+ assertions, 0 failures, 0 errors/)
  ensure
    app.stop
  end
end
