# frozen_string_literal: true

RSpec.describe "A page that lists its attributes, where the app has changed ActiveAdmin's tables" do
  include_context "with a stock admin"

  def hide_cost_in(component, word)
    patch = Module.new do
      define_method(word) do |*given, &block|
        kept = current_admin_user.admin? ? given : given - [:cost]
        next if kept.empty?

        defined?(super) ? super(*kept, &block) : current_arbre_element.public_send(word, *kept, &block)
      end
    end
    component.prepend(patch)
    undo << -> { patch.remove_method(word) }
  end

  def in_browser?(as, path)
    sign_in(as)
    get path
    expect(response).to have_http_status(:ok)
    response.body.include?("Cost").tap { reset! }
  end

  before { on_tickets { csv { column :title } } }

  describe "the index" do
    before do
      ticket
      on_tickets { show { "Nothing" } }
    end

    after do
      expect([admin, viewer].map { |as| in_browser?(as, "/admin/tickets") }).to eq([true, false])
      expect([admin, viewer].map { |as| query("Ticket", as:)["records"].sole.key?("cost") }).to eq([true, false])
    end

    it "follows a `column` of the layout's" do
      hide_cost_in(ActiveAdmin::Views::IndexAsTable, :column)
      on_tickets { index { column :cost } }
    end

    it "follows a block that asks whether a method is there" do
      on_tickets { index { column :cost unless defined?(helpers) && !current_admin_user.admin? } }
    end
  end

  describe "the show page" do
    before do
      on_tickets do
        index { column :title }
        form { |form| form.input :title }
        show { attributes_table_for(resource, :title) { rows :title, :cost } }
        member_action(:charge, method: :post, mcp: { description: "Charge" }) { resource.update!(cost: resource.cost + 1) && head(:ok) }
      end
    end

    after do
      expect([admin, viewer].map { |as| in_browser?(as, "/admin/tickets/#{ticket.id}") }).to eq([true, false])
      results = [admin, viewer].map { |as| call("ticket_charge", { id: ticket.id }, { token: token_for(as) }) }
      expect(results.map { |one| one.dig("effects", "records", 0, "changes").to_h.keys }).to eq([%w[cost], []])
    end

    it "follows the app's `rows`" do
      hide_cost_in(ActiveAdmin::Views::AttributesTable, :rows)
    end

    it "follows the app's `build`" do
      hide_cost_in(ActiveAdmin::Views::AttributesTable, :build)
      on_tickets { show { attributes_table :title, :cost } }
    end

    it "follows a table of the app's that has taken the name" do
      builders = Arbre::Element::BuilderMethods
      original = builders.instance_method(:attributes_table_for)
      undo << -> { silence_warnings { builders.define_method(:attributes_table_for, original) } }
      table = stub_const("GuardedTable", Class.new(ActiveAdmin::Views::AttributesTable))
      hide_cost_in(table, :row)
      silence_warnings { table.builder_method(:attributes_table_for) }
    end
  end
end
