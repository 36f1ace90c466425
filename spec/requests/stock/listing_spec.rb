# frozen_string_literal: true

RSpec.describe "tools/list, where the controllers are stock" do
  include_context "with a stock admin"

  before do
    ticket
    on_tickets do
      member_action(:close, method: :post, mcp: { description: "Close", params: { why: { suggestions: -> { %w[done] } } } }) { head :ok }
    end
  end

  def suggested(as = admin) = properties("ticket_close", as:).dig("why", "examples")

  it "sets up no controller and reads no record for constant suggestions" do
    expect(stock_tickets).to be_callbacks
    tools
    allow(Admin::TicketsController).to receive(:new).and_call_original
    statements = statements_during { expect(suggested).to eq(%w[done]) }

    expect(Admin::TicketsController).not_to have_received(:new)
    expect(statements.pluck(:sql).grep(/tickets/)).to be_empty
  end

  it "suggests nothing that a constant enumerator reads of a secret" do
    ticket
    stub_const("TITLES", Enumerator.new { |all| Ticket.pluck(:title).each { |title| all << title } })
    on_tickets { mcp_action :close, description: "Close", params: { why: { suggestions: -> { TITLES } } } }

    expect { on_tickets { mcp hide: %i[title] } }.to change { suggested }.from(%w[Leak]).to(nil)
  end

  it "follows a change of role at the next listing" do
    change_namespace(authorization_adapter: adapter { |action, _subject| action != :close || Clearance.exists? })

    expect { Clearance.create! }.to change { tools.key?("ticket_close") }.from(false).to(true)
    expect { Clearance.delete_all }.to change { tools.key?("ticket_close") }.to(false)
  end

  it "follows a change of suggestions" do
    stub_const("REASONS", %w[done])
    probe_action(params: { why: { suggestions: -> { REASONS } } }) { head :ok }

    expect { REASONS << "stale" }.to change { properties("volunteer_probe").dig("why", "examples") }.to(%w[done stale])
  end

  it "gives a token only its own scope and resources, after another's listing" do
    tokens = [token_for(admin), token_for(admin, scopes: %w[read]), token_for(admin, resources: %w[Team]), token_for(admin)]

    expect(tokens.map { |token| tools(token:).key?("ticket_close") }).to eq([true, false, false, true])
  end

  {
    "authorized?" => proc { define_method(:authorized?) { |*| current_admin_user.admin? } },
    "its adapter" => proc { define_method(:active_admin_authorization_adapter) { ActiveAdmin::CanCanAdapter } }
  }.each do |name, override|
    it "asks a controller that has overridden #{name}" do
      on_tickets { controller(&override) }

      expect([admin, viewer].map { |as| tools(as:).key?("ticket_close") }).to eq([true, false])
    end
  end

  describe "keeps suggestions from a user who is stopped by" do
    after { expect([suggested(admin), suggested(viewer)]).to eq([%w[done], nil]) }

    it "a callback" do
      on_tickets { before_action(only: :close) { head :forbidden unless current_admin_user.admin? } }
    end

    it "a callback that is added after a listing" do
      expect(suggested(viewer)).to eq(%w[done])
      Admin::TicketsController.before_action { head :forbidden unless current_admin_user.admin? }
    end

    it "the app's own authentication method" do
      base = ActiveAdmin::BaseController
      undo << -> { base.remove_method(:only_admins_on_tickets) }
      base.send(:private, base.define_method(:only_admins_on_tickets) do
        head :forbidden unless authenticate_admin_user!.admin? || controller_name != "tickets"
      end)
      change_namespace(authentication_method: :only_admins_on_tickets)
    end

    it "an override of process_action" do
      on_tickets { controller { define_method(:process_action) { |*all| current_admin_user.admin? ? super(*all) : head(:forbidden) } } }
    end

    it "a route in front" do
      draw_routes do
        authenticated(:admin_user, :viewer?.to_proc) { post "/admin/tickets/:any/close", to: redirect("/") }
        ActiveAdmin.routes(self)
      end
    end

    it "a constraint on its route" do
      draw_routes do
        allowed = ->(request) { request.path.exclude?("tickets") || request.env["warden"].user.admin? }
        constraints(allowed) { ActiveAdmin.routes(self) }
      end
    end
  end
end
