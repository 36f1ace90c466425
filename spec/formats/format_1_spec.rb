# frozen_string_literal: true

# 1.json was written by write.rb at commit 47819cc.
RSpec.describe "A database in format 1, once it is migrated" do
  let(:stored) { JSON.parse(File.read("#{__dir__}/1.json")) }
  let(:default_token) { stored.dig("tokens", "write") }
  let(:client_id) { stored.dig("tokens", "client_id") }
  let(:admin) { AdminUser.find_by!(role: "admin") }

  before do
    skip "its approvals are bound to the values as SQLite gives them" unless sqlite?
    travel_to Time.utc(2030, 1, 1, 0, 5)
    migrations = ActiveRecord::MigrationContext.new(Rails.root.join("db/migrate").to_s)
    migrations.down(20_260_101_000_006)
    ActiveRecord::Base.with_connection { |connection| stored["tables"].each { |table, rows| rows.each { connection.insert_fixture(_1, table) } } }
    # The migration reads users unscoped.
    AdminUser.where(id: 0).scoping { migrations.up }
    internal(:Record).descendants.each(&:reset_column_information)
  end

  it "has its tokens, with their scopes" do
    expect(stored["tokens"].values_at("write", "read").map { |token| tools(token:).key?("update") }).to eq([true, false])
  end

  it "has its grant, which can be refreshed" do
    grant = stored.dig("tokens", "grant")

    expect([connected?(grant), connected?(refresh(grant))]).to eq([true, true])
  end

  it "has bound them to the passwords of that moment" do
    admin.update!(password: "another")

    expect([ping_status, connected?(stored.dig("tokens", "grant")), ping_status(token: stored.dig("tokens", "read"))])
      .to eq([401, false, 200])
  end

  it "has its audit rows" do
    sign_in admin
    get "/admin/mcp"

    expect(calls.first).to have_attributes(user: admin, tool: "volunteer_flag", outcome: "ok", effects: include("writes" => 1))
    expect(page_text).to include("volunteer_flag", "Reason Charged twice")
    expect(entries).to include(/ran “Flag a volunteer for follow-up”.*Done/, /asked to run “Refund a donation”.*Approval required/)
    expect([buttons, page_text]).to match([exclude("Undo…"), /Spec token 1 Access Read and write/])
  end

  it "replays its key" do
    expect(call("volunteer_flag", id: Volunteer.sole.id, idempotency_key: "first")).to eq(stored["flagged"].merge("replayed" => true))
  end

  it "runs the call that was approved, and the pending one once it is" do
    pending, approved = stored["refunds"]
    expect(call("donation_refund", approved)).to be_done

    sign_in admin
    get "/admin/mcp/approval?id=#{approvals.find_by!(state: "pending").id}"
    expect(page_text).to include("Charged twice", "10.00 from Anonymous")
    press "Approve"
    expect([call("donation_refund", pending), Donation.refunded.count, approvals.count]).to match([be_done, 2, 2])
  end
end
