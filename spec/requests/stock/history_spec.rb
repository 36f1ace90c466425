# frozen_string_literal: true

RSpec.describe "An action's old and new values, where the controller is stock" do
  include_context "with a stock admin"

  before do
    on_tickets do
      index { column :title }
      csv { column :title }
      form { |form| form.input :title }
      member_action(:charge, method: :post, mcp: { description: "Charge" }) { resource.update!(cost: resource.cost + 1) && head(:ok) }
    end
  end

  # Twice, since the first call may draw the page to see that it renders.
  def told(as: admin, id: ticket.id)
    results = Array.new(2) { call("ticket_charge", { id: }, { token: (@tokens ||= {})[as] ||= token_for(as) }) }
    expect(results).to all(be_done)
    results.map { |result| result.dig("effects", "records", 0, "changes").to_h.keys }.uniq.sole
  end

  def shown_with(&rows) = on_tickets { show { attributes_table_for(resource) { instance_exec(&rows) } } }

  it "has what the show page lists, without drawing it again" do
    on_tickets { show { attributes_table_for(resource) { rows :title, :cost } } }
    expect(told).to eq(%w[cost])

    drawn = []
    ActiveSupport::Notifications.subscribed(->(event) { drawn << event }, "render_template.action_view") { told }
    expect([drawn, stock_tickets.callbacks?, ticket.reload.cost]).to eq([[], true, 16])
  end

  it "follows a role that is kept in another table" do
    shown_with { row :cost if Clearance.exists? }

    Clearance.create!
    expect { Clearance.delete_all }.to change { told }.from(%w[cost]).to([])
    expect { Clearance.create! }.to change { told }.to(%w[cost])
  end

  it "follows a row that asks who the user is" do
    shown_with { row :cost if current_admin_user.admin? }

    expect([told, told(as: viewer)]).to eq([%w[cost], []])
  end

  it "follows a row that depends on the record" do
    on_tickets { show { |shown| attributes_table_for(shown) { row :cost if shown.paid? } } }

    expect([told(id: Ticket.create!(cost: 1, paid: true).id), told]).to eq([%w[cost], []])
  end

  it "has nothing of a row that masks its value" do
    shown_with { row(:cost) { "***" } }

    expect(told).to eq([])
  end

  it "has nothing of a row that is another record's" do
    on_tickets { show { attributes_table_for(Ticket.new) { row :cost } } }

    expect(told).to eq([])
  end

  it "has nothing of a page that raises for this record" do
    Ticket.define_method(:label) { paid? ? "Paid" : raise("Unpaid") }
    shown_with { rows :cost, :label }

    expect([told(id: Ticket.create!(cost: 1, paid: true).id), told]).to eq([%w[cost], []])
    expect(reported_errors.map(&:message).uniq).to eq(%w[Unpaid])
  end

  it "has nothing of a page that the adapter or a callback closes" do
    shown_with { row :cost }
    change_namespace(authorization_adapter: adapter { |action, subject| action != :read || !subject.is_a?(Ticket) || !user.viewer? })
    expect([told, told(as: viewer)]).to eq([%w[cost], []])

    on_tickets { before_action(only: :show) { head :forbidden } }
    expect(told).to eq([])
  end
end
