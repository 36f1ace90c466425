# frozen_string_literal: true

# Writes the rows that a release stores, for a later one to open. Run it in a checkout of that release:
#
#   ROWS=/path/to/spec/formats/1.json bundle exec rspec /path/to/spec/formats/write.rb
RSpec.describe "This release" do
  it "stores tokens, a grant, calls, a key and approvals" do
    travel_to Time.utc(2030, 1, 1)
    sign_in admin
    tokens = { write: default_token, read: token_for(viewer, scopes: %w[read]), grant: connect, client_id: }
    flagged = call("volunteer_flag", id: volunteer.id, idempotency_key: "first")
    refunds = Array.new(2) { { id: create_donation(status: :paid).id, reason: "Charged twice" } }
    decide(refunds.map { |refund| call("donation_refund", refund) }.last, "Approve")

    tables = ActiveRecord::Base.with_connection do |connection|
      names = connection.tables - %w[schema_migrations ar_internal_metadata]
      names.index_with { |name| connection.select_all("SELECT * FROM #{name}").to_a }
    end
    expect(tables["mcp_approvals"].pluck("state")).to eq(%w[pending approved])
    File.write(ENV.fetch("ROWS"), "#{JSON.pretty_generate({ tokens:, flagged:, refunds:, tables: tables.compact_blank })}\n")
  end
end
