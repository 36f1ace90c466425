# frozen_string_literal: true

RSpec.describe "query, where the controller is stock" do
  include_context "with a stock admin"

  def built_during(&)
    built = []
    ActiveSupport::Notifications.subscribed(->(event) { built << event.payload[:class_name] }, "instantiation.active_record", &)
    built
  end

  %w[UTC Europe/London Asia/Kolkata].each do |zone|
    it "builds no record, and gives the values that show does, in #{zone}" do
      configure(around_call: ->(*, &block) { Time.use_zone(zone, &block) })
      Ticket.create!(title: "Zürich", cost: -3, price: "1.50", weight: 2, paid: false, due_on: "2030-01-02",
                     seen_at: "2030-01-02 03:04:05.25")
      Ticket.create!(title: "", seen_at: "2030-07-02 03:04:05")
      Ticket.create!
      expected = Ticket.order(id: :desc).ids.map { |id| show("Ticket", id:)["record"] }
      query("Ticket")

      expect(built_during { expect(query("Ticket")["records"]).to eq(expected) }).to exclude("Ticket")
    end
  end

  it "builds records where a callback or a reader may change them" do
    ticket
    Ticket.after_find { self.title = "Masked" }
    expect(queried("Ticket", :title)).to eq(%w[Masked])

    Ticket.reset_callbacks(:find)
    Ticket.define_method(:cost) { 0 }
    expect(queried("Ticket", :cost)).to eq([0])
  end

  it "links each row to its page" do
    ticket
    links = rpc("tools/call", { name: "query", arguments: { resource: "Ticket" } }).dig("result", "_meta").values

    expect(links).to eq([["http://www.example.com/admin/tickets/#{ticket.id}"]])
  end

  describe "with an index that lists its columns" do
    before do
      ticket
      on_tickets do
        show { "Nothing" }
        csv { column :title }
      end
    end

    def fields(as = admin) = query("Ticket", token: (@tokens ||= {})[as] ||= token_for(as))["records"].sole.keys

    it "follows a role that is kept in another table" do
      on_tickets { index { [selectable_column, id_column, (column :cost if Clearance.exists?), actions] } }

      expect { Clearance.create! }.to change { fields }.from(%w[id title]).to(%w[id title cost])
      expect { Clearance.delete_all }.to change { fields }.to(%w[id title])
    end

    it "follows a column that asks who the user is" do
      on_tickets { index { column "Price", :cost, sortable: false if current_admin_user.admin? } }

      expect([fields, fields(viewer)]).to eq([%w[id title cost], %w[id title]])
    end

    it "gives a block's text, and not the attribute that it is named for" do
      on_tickets { index { column(:cost) { "One of #{collection.total_count}" } } }

      expect(query("Ticket")["records"]).to eq([{ "id" => ticket.id, "title" => "Leak", "display" => { "Cost" => "One of 1" } }])
    end

    it "still has the page's collection for a block that reads it, without the caller's filters in Ransack" do
      on_tickets { index { column :cost if tickets.current_page == 1 } }

      token = token_for(admin)

      # Twice, since the first call loads the page to see that it renders.
      expect(Array.new(2) { queried("Ticket", :cost, q: { cost_gt: 3 }, token:) }).to eq([[12], [12]])
    end
  end

  describe "with a plain comparison" do
    before { [ticket, Ticket.create!(title: "leak"), Ticket.create!(title: "Roof")] }

    def in_browser(filters)
      sign_in(admin)
      get "/admin/tickets.json", params: { q: filters }
      response.parsed_body.pluck("id")
    end

    it "has the browser's rows" do
      [{ title_eq: "Leak" }, { title_eq: " Roof " }, { title_in: %w[Roof leak] }].each do |q|
        expect(queried("Ticket", q:)).to eq(in_browser(q)).and be_any
        reset!
      end
    end

    it "has them where the app has redefined the predicate" do
      allow(Ransack.predicates["eq"]).to receive(:formatter).and_return(proc { "Roof" })

      expect(queried("Ticket", :title, q: { title_eq: "Leak" })).to eq(%w[Roof])
    end

    it "has them where the app rewrites the value" do
      on_tickets { before_action { params[:q][:title_eq] = "Roof" if params.dig(:q, :title_eq) } }

      expect(queried("Ticket", :title, q: { title_eq: "Leak" })).to eq(%w[Roof])
    end
  end
end
