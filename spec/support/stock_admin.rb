# frozen_string_literal: true

# An admin with none of the app's code in its controllers, where calls take their short cuts, and a desk of tickets.
# What a user may see can rest on `clearances`, which is no attribute of the user's.
RSpec.shared_context "with a stock admin" do
  let(:ticket) { Ticket.create!(title: "Leak", cost: 12) }

  before do
    change_namespace(authentication_method: :authenticate_admin_user!, authorization_adapter: ActiveAdmin::AuthorizationAdapter)

    extra_table(:clearances)
    extra_table(:tickets) do |table|
      table.string :title
      table.integer :cost
      table.decimal :price, precision: 8, scale: 2
      table.float :weight
      table.boolean :paid
      table.date :due_on
      table.datetime :seen_at
    end
    extra_model("Clearance")
    extra_model("Ticket") { define_singleton_method(:ransackable_attributes) { |*| column_names } }
    on_tickets { filter :title }
  end

  def on_tickets(&) = register_on(Ticket, &)

  def stock_tickets = catalog.registration("Ticket").stock
end
