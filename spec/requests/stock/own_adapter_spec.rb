# frozen_string_literal: true

RSpec.describe "tools/list, where one method of the app's serves every controller" do
  include_context "with a stock admin"

  def on_base_controller(name, &)
    base = ActiveAdmin::BaseController
    patch = Module.new { private define_method(name, &) }
    base.prepend(patch)
    undo << -> { patch.remove_method(name) }
  end

  def listed = [admin, viewer].map { |as| tools(as:).key?("ticket_close") }

  before { on_tickets { member_action(:close, method: :post, mcp: { description: "Close" }) { head :ok } } }

  it "lists by the adapter that the app picks for each resource" do
    strict = adapter { |*| user.admin? }
    on_base_controller(:active_admin_authorization_adapter) { controller_name == "tickets" ? strict : super() }

    expect(listed).to eq([true, false])
  end

  it "lists for the user that the app gives each resource's adapter" do
    actor = Struct.new(:user, :desk)
    on_base_controller(:current_actor) { actor.new(current_admin_user, controller_name) }
    rule = adapter { |*| user.desk != "tickets" || user.user.admin? }
    change_namespace(current_user_method: :current_actor, authorization_adapter: rule)

    expect(listed).to eq([true, false])
  end
end
