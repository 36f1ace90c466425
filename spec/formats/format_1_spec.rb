# frozen_string_literal: true

require_relative "every_format"

# 1.json was written by 0.3.0, at commit 47819cc.
RSpec.describe "A database in format 1, once it is migrated" do
  include_examples "a stored format", 1, migration: 20_260_101_000_006

  it "has its audit rows" do
    sign_in admin
    get "/admin/mcp"

    expect(calls.first).to have_attributes(user: admin, tool: "volunteer_flag", outcome: "ok", effects: include("writes" => 1))
    expect(page_text).to include("volunteer_flag", "Reason Charged twice")
    expect(entries).to include(/ran “Flag a volunteer for follow-up”.*Done/, /asked to run “Refund a donation”.*Approval required/)
    expect([buttons, page_text]).to match([exclude("Undo…"), /Spec token 1 Access Read and write/])
  end
end
