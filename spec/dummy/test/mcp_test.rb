# frozen_string_literal: true

require_relative "../config/environment"
ActiveRecord::Migration.suppress_messages { ActiveRecord::Base.connection_pool.migration_context.migrate }
require "rails/test_help"

# spec/test_helper_spec.rb runs this, as an app's own Minitest suite.
class HelperTest < ActiveSupport::TestCase
  include ActiveadminMcp::TestHelper

  setup do
    @admin = AdminUser.create!(email: "admin@example.com", password: "password", role: :admin)
    @donation = Donation.create!(donor: "Anonymous", amount: 10, status: :paid)
  end

  test "a write is seen, though the test's transaction never commits" do
    assert_includes mcp_tools(as: @admin).pluck("name"), "create"
    result = mcp_call("create", { resource: "Reminder", attributes: { body: "Order milk" } }, as: @admin)

    assert_equal ["Order milk"], @admin.reminders.pluck(:body), result
    assert_equal ["created"], ActiveadminMcp::Call.sole.effects["records"].pluck("change")
  end

  test "a dry run and a held call change nothing" do
    refund = { id: @donation.id, reason: "Paid twice" }

    assert_equal ["SendRefundJob"], mcp_call("donation_refund", { **refund, dry_run: true }, as: @admin).dig("effects", "jobs")
    assert_equal "approval_required", mcp_call("donation_refund", refund, as: @admin)["code"]
    assert_predicate @donation.reload, :paid?
  end
end
