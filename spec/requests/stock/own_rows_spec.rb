# frozen_string_literal: true

RSpec.describe "query, where the app stands between a relation and its page" do
  include_context "with a stock admin"

  it "reads only the rows that the app's `paginate` leaves" do
    [ticket, Ticket.create!(title: "Roof", paid: true)]
    on_tickets do
      controller do
        define_method(:paginate) { |rows, *all| super(current_admin_user.admin? ? rows : rows.where(paid: true), *all) }
      end
    end

    expect([admin, viewer].map { |as| query("Ticket", as:)["records"].pluck("title") }).to eq([%w[Roof Leak], %w[Roof]])
  end

  it "reads only the rows that the model's own `page` leaves" do
    [ticket, Ticket.create!(title: "Roof", paid: true)]
    titles = -> { query("Ticket")["records"].pluck("title") }

    expect { Ticket.singleton_class.prepend(Module.new { define_method(:page) { |*all| super(*all).where(paid: true) } }) }
      .to change(&titles).from(%w[Roof Leak]).to(%w[Roof])
  end

  it "reads the values that an extension of the relation leaves in its records" do
    ticket
    masking = Module.new { define_method(:records) { super().each { |one| one.title = "Masked" } } }
    on_tickets do
      controller { define_method(:scoped_collection) { current_admin_user.admin? ? super() : super().all.extending(masking) } }
    end

    expect([admin, viewer].map { |as| query("Ticket", as:)["records"].sole["title"] }).to eq(%w[Leak Masked])
  end
end
