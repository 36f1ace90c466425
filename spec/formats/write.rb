# frozen_string_literal: true

# Writes the rows that this version stores, for later ones to open. A release that stores something new adds a file:
#
#   ROWS=spec/formats/3.json bundle exec rspec spec/formats/write.rb
RSpec.describe "This release" do
  def dump_tables
    ActiveRecord::Base.with_connection do |connection|
      (connection.tables - %w[schema_migrations ar_internal_metadata]).index_with do |name|
        rows = connection.select_all("SELECT * FROM #{name}").to_a
        name == "mcp_file_chunks" ? rows.each { |row| row["data"] = [row["data"]].pack("m0") } : rows
      end.compact_blank
    end
  end

  # One is done, one is checked, one is approved, and one imports an upload.
  def make_plans
    done = plan_update("Volunteer", { hours: 5 }, ids: [outsider.id], idempotency_key: "plan")
    expect(apply_plan(done)).to have_applied(1)
    ready = plan_update("Volunteer", { name: "Renée" }, ids: [volunteer.id])
    approved = plan_changes("donation_refund", arguments: { reason: "In error" }, ids: [create_donation(status: :paid).id])
    decide(apply_plan(approved), "Approve")
    file = uploaded("name,email,team_id\nZoë,zoe@example.com,#{kitchen.id}\n", "new.csv")
    { done:, ready:, approved:, import: plan_changes("create", arguments: { resource: "Volunteer" }, file:) }
      .transform_values { |plan| plan.slice("plan") }
  end

  def make_files
    { export: call("export", resource: "Volunteer", fields: %w[name]).fetch("file"), upload: uploaded("\xFF\0 poster".b),
      awaited: request_upload }
  end

  it "stores tokens, a grant, calls and their history, keys, approvals, plans and files" do
    travel_to Time.utc(2030, 1, 1)
    sign_in admin
    tokens = { write: default_token, read: token_for(viewer, scopes: %w[read]), grant: connect, client_id: }
    flagged = call("volunteer_flag", id: volunteer.id, idempotency_key: "first")
    edited = edit(volunteer, hours: 3)
    refunds = Array.new(2) { { id: create_donation(status: :paid).id, reason: "Charged twice" } }
    decide(refunds.map { |refund| call("donation_refund", refund) }.last, "Approve")
    stored = { tokens:, flagged:, edited: edited.slice("call"), refunds:, plans: make_plans, files: make_files, tables: dump_tables }

    expect(approvals.pluck(:state)).to eq(%w[pending approved approved])
    File.write(ENV.fetch("ROWS"), "#{JSON.pretty_generate(stored)}\n")
  end
end
