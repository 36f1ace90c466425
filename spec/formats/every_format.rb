# frozen_string_literal: true

# Loads `<number>.json` into the tables as `migration` left them, migrates, and checks what every format holds.
RSpec.shared_examples "a stored format" do |number, migration:|
  let(:stored) { JSON.parse(File.read("#{__dir__}/#{number}.json", encoding: "UTF-8")) }
  let(:default_token) { stored.dig("tokens", "write") }
  let(:client_id) { stored.dig("tokens", "client_id") }
  let(:admin) { AdminUser.find_by!(role: "admin") }

  def insert_rows(connection)
    stored["tables"]["mcp_file_chunks"]&.each { |chunk| chunk["data"] = chunk["data"].unpack1("m0") }
    stored["tables"].each { |table, rows| rows.each { |row| connection.insert_fixture(row, table) } }
  end

  before do
    skip "its approvals are bound to the values as SQLite gives them" unless sqlite?
    travel_to Time.utc(2030, 1, 1, 0, 5)
    migrations = ActiveRecord::MigrationContext.new(Rails.root.join("db/migrate").to_s)
    migrations.down(migration)
    ActiveRecord::Base.with_connection { |connection| insert_rows(connection) }
    # A migration reads users unscoped.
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

  it "replays its key" do
    expect(call("volunteer_flag", id: Volunteer.find_by!(flagged: true).id, idempotency_key: "first"))
      .to eq(stored["flagged"].merge("replayed" => true))
  end

  it "runs the call that was approved, and the pending one once it is" do
    pending, approved = stored["refunds"]
    expect(call("donation_refund", approved)).to be_done

    sign_in admin
    get "/admin/mcp/approval?id=#{approvals.find_by!(state: "pending").id}"
    expect(page_text).to include("Charged twice", "10.00 from Anonymous")
    press "Approve"
    expect([call("donation_refund", pending), Donation.refunded.count, approvals.count])
      .to match([be_done, 2, stored["tables"]["mcp_approvals"].size])
  end
end
