# frozen_string_literal: true

RSpec.describe "An id" do
  before do
    extra_table(:tickets) do |t|
      t.references :team
      t.bigint :number
      t.string :slug, :title
      t.boolean :closed, null: false, default: false
    end
    extra_model("Ticket") { belongs_to :team, optional: true }
  end

  def tickets(model = Ticket, **options, &more)
    register_on(model, **options) do
      mcp destroy: true
      config.filters = false
      permit_params :title
      form { |f| f.inputs :title }
      member_action(:close, method: :post, mcp: { description: "Close" }) { resource.update!(closed: true) && head(:ok) }
      batch_action(:shut, mcp: { description: "Shut" }) { |ids| Ticket.where(id: ids).update_all(closed: true) && head(:ok) }
      instance_exec(&more) if more
    end
  end

  def through_every_tool(id, **options)
    [show("Ticket", id:, **options), describe_form("Ticket", id:, **options),
     update("Ticket", id:, attributes: { title: "New" }, **options), add_comment("Ticket", id:, body: "Hi", **options),
     call("ticket_close", { id: }, options), destroy("Ticket", id:, **options)]
  end

  def expect_every_tool_to_take(id, record, **options)
    others = Ticket.excluding(record).map(&:attributes)
    results = through_every_tool(id, **options)

    expect(results).to all(exclude("code"))
    expect(results.values_at(0, 1, 2, 5).pluck("id").map(&:to_s)).to all(eq(record.id.to_s))
    expect(ActiveAdmin::Comment.sole.resource_id).to eq(record.id.to_s)
    expect(Ticket.all.map(&:attributes)).to match_array(others)
  end

  def be_ambiguous(argument = "id")
    fail_with(:invalid_arguments, /#{argument} "2" names two records.*"key:2" for the first or "key:1" for the second/)
  end

  def by_number = Ticket.define_method(:to_param) { number.to_s }

  {
    "to_param and finder:" => proc { controller { defaults finder: :find_by_number! } },
    "an overridden find_resource" => proc { controller { def find_resource = scoped_collection.find_by!(number: params[:id]) } },
    "a finder that falls back on the key" => proc {
      controller { def find_resource = scoped_collection.find_by(number: params[:id]) || scoped_collection.find(params[:id]) }
    },
    "a callback that finds the record" => proc {
      before_action(if: -> { params[:id] }) { @ticket = scoped_collection.find_by!(number: params[:id]) }
    }
  }.each do |kind, finder|
    context "with #{kind}" do
      let!(:by_url) { Ticket.create!(id: 1, number: 2, title: "By URL") }
      let!(:by_key) { Ticket.create!(id: 2, number: 3, title: "By key") }

      before do
        by_number
        tickets(&finder)
      end

      it "is refused by every tool if it is one record's key and another's URL id" do
        results = leaving_the_database_as_it_is { through_every_tool(2) + [call("ticket_shut", ids: [1, 2])] }

        expect(results).to match([*[be_ambiguous] * 6, be_ambiguous("ids")])
      end

      it("is the primary key after key:") { expect_every_tool_to_take("key:2", by_key) }

      it("is a record's url") { expect_every_tool_to_take(show("Ticket", id: "key:1").fetch("url"), by_url) }

      it("is a key that no URL holds") { expect_every_tool_to_take(1, by_url) }

      it("is a URL id that is no key") { expect_every_tool_to_take(3, by_key) }

      it "is never a URL id after key:" do
        expect(leaving_the_database_as_it_is { through_every_tool("key:3") }).to all(fail_with(:not_found, /"key:3"/))
      end

      it "takes keys and urls in a batch, and no bare URL id" do
        third = Ticket.create!(id: 7, number: 8)
        expect(call("ticket_shut", ids: [3])).to fail_with(:not_found)

        expect(call("ticket_shut", ids: ["/admin/tickets/2", "key:7", 7])).to be_done
        expect(Ticket.where(closed: true)).to contain_exactly(by_url, third)
      end

      { "URL id" => %i[by_url by_key], "key" => %i[by_key by_url] }.each do |meaning, (hidden, meant)|
        it "does not give away a record out of scope whose #{meaning} it is" do
          title = send(hidden).title
          register_on(Ticket) { controller { define_method(:scoped_collection) { Ticket.where.not(title:) } } }

          expect_every_tool_to_take(2, send(meant))
        end

        it "does not give away a record that the adapter hides, whose #{meaning} it is" do
          id = send(hidden).id
          rules = adapter { |_, subject = nil| !(subject.is_a?(Ticket) && subject.id == id) }
          rules.define_method(:scope_collection) { |rows, *| rows.try(:klass) == Ticket || rows == Ticket ? rows.where.not(id:) : rows }
          change_namespace(authorization_adapter: rules)

          expect_every_tool_to_take(2, send(meant))
        end
      end
    end
  end

  context "with slugs that fall back on the key" do
    let!(:by_url) { Ticket.create!(id: 1, slug: "2") }

    before do
      Ticket.define_method(:to_param) { slug || id.to_s }
      # As FriendlyId's finders do, it changes the relation's own `find`.
      Ticket.define_singleton_method(:relation) do
        super().extending { def find(id) = find_by(slug: id) || super }
      end
      tickets { controller { def scoped_collection = Ticket.all } }
    end

    it "is refused where a slug is another record's key" do
      by_key = Ticket.create!(id: 2, slug: "leak")

      expect(destroy("Ticket", id: 2)).to be_ambiguous
      expect_every_tool_to_take("key:2", by_key)
    end

    it "does not act on the other record for one that has no URL of its own" do
      Ticket.create!(id: 2)

      expect(leaving_the_database_as_it_is { [2, "key:2"].map { |id| destroy("Ticket", id:) } })
        .to match([be_ambiguous, fail_with(:not_found)])
      expect_every_tool_to_take("key:1", by_url)
    end
  end

  context "with two records" do
    before { Ticket.create!([{ id: 1, number: 2 }, { id: 2, number: 3 }]) }

    it "is refused where only a callback, and no to_param, shows the other record" do
      tickets { before_action(if: -> { params[:id] }) { @ticket = Ticket.find_by!(number: params[:id]) } }

      expect(leaving_the_database_as_it_is { through_every_tool(2) }).to all(be_ambiguous)
      expect([destroy("Ticket", id: "key:2"), destroy("Ticket", id: 3)]).to match([fail_with(:not_found), include("id" => 2)])
    end

    it "is refused before the action's own callbacks act on either" do
      by_number
      tickets do
        controller { defaults finder: :find_by_number! }
        before_action(only: %i[show destroy close]) { resource.update!(title: "Seen") }
      end

      expect(leaving_the_database_as_it_is { through_every_tool(2) }).to all(be_ambiguous)
    end

    it "is looked for in a scope that the resource's callbacks set up" do
      by_number
      tickets do
        before_action { @open = Ticket.where(closed: false) }
        controller do
          def scoped_collection = @open.all

          def find_resource = scoped_collection.find_by!(number: params[:id])
        end
      end
      expect(show("Ticket", id: 2)).to be_ambiguous

      Ticket.find(1).update!(closed: true)
      expect(show("Ticket", id: 2)).to include("id" => 2)
    end

    it "is settled where there is no index and no edit page" do
      by_number
      tickets do
        actions :update, :destroy
        controller { defaults finder: :find_by_number! }
        controller { def update = super { |format| format.html { head :ok } } }
      end

      expect(update("Ticket", id: 2, attributes: { title: "New" })).to be_ambiguous
      expect(update("Ticket", id: "key:2", attributes: { title: "New" })).to exclude("code")
      expect(Ticket.order(:id).pluck(:title)).to eq([nil, "New"])
    end

    it "is a URL id where the key is hidden" do
      by_number
      tickets { mcp(hide: %i[id]).then { controller { defaults finder: :find_by_number! } } }

      expect(show("Ticket", id: 2)["record"]).to include("number" => 2)
    end

    it "costs no more visits where URLs hold the key" do
      visits = []
      tickets { before_action { visits << action_name } }

      expect([2, "key:2", "/admin/tickets/2/edit?x=1"].map { |id| call("ticket_close", id:) }).to all(exclude("code"))
      # The show page says which of the first call's changes may be told.
      expect([visits, Ticket.where(closed: true).ids]).to eq([%w[close show close close], [2]])
    end

    it "is no url of another host, resource or account, and no list" do
      tickets
      strangers = ["http://other.example.com/admin/tickets/2", "/admin/posts/2", "/admin/tickets/%ff", "key:", "key:2x"]

      expect(strangers.map { |id| destroy("Ticket", id:) }).to all(fail_with(:not_found))
      expect([[1, 2], [2]].map { |id| destroy("Ticket", id:) }).to all(fail_with(:invalid_arguments))
      draw_routes { scope(":account") { mount(ActiveadminMcp::Engine => "/agents", as: :agents) && ActiveAdmin.routes(self) } }
      found = %w[east west].map { |account| call("show", { resource: "Ticket", id: "/#{account}/admin/tickets/2" }, path: "/west/agents") }
      expect([*found, Ticket.count]).to match([fail_with(:not_found), include("id" => 2), 2])
    end

    it "reaches a body that does its own lookup as it was given, or as the URL would have it" do
      by_number
      tickets do
        controller { defaults finder: :find_by_number! }
        member_action(:echo, mcp: { description: "Echo", lookup: false, read_only: true }) { render json: [params[:id]] }
      end

      expect([1, "key:1", 2].map { |id| call("ticket_echo", id:) })
        .to match([include("data" => ["1"]), include("data" => ["2"]), be_ambiguous])
    end
  end

  describe "under a parent" do
    let!(:by_url) { Team.create!(id: 1, name: "By URL", slug: "2") }
    let!(:by_key) { Team.create!(id: 2, name: "By key", slug: "yard", coordinator:) }
    let!(:shifts) { [by_url, by_key].map { |team| create_shift(team:) } }

    it "is refused as a parent_id that names two parents" do
      results = [query("Shift", parent_id: 2), aggregate("Shift", parent_id: 2), call("shift_upcoming", parent_id: 2),
                 call("shift_cancel", id: shifts.first.id, parent_id: 2), call("shift_restore", ids: [shifts.first.id], parent_id: 2)]

      expect(results).to all(be_ambiguous("parent_id"))
      expect(Shift.pluck(:cancelled)).to eq([false, false])
    end

    it "takes key: and a url as parent_id" do
      ids = ["key:1", "key:2", show("Team", id: "key:1")["url"], "yard"].map { |parent_id| queried("Shift", parent_id:) }

      expect(ids.flatten).to eq(shifts.map(&:id) * 2)
    end

    it "does not give away a parent that this user cannot read" do
      expect(queried("Shift", parent_id: 2, as: coordinator)).to eq([shifts.last.id])
    end

    it "takes its parent from a url" do
      url = show("Shift", id: shifts.first.id)["url"]

      expect(call("shift_cancel", id: url, parent_id: "yard")).to fail_with(:invalid_arguments, /under another Team/)
      expect(call("shift_cancel", id: url)).to be_done
      expect(call("shift_restore", ids: [url], parent_id: "key:1")).to be_done
    end

    context "when the records have numbers of their own" do
      before do
        by_number
        stub_const("Yard", Class.new(Team)).has_many :tickets, foreign_key: :team_id
        register_on(Yard)
        tickets do
          belongs_to :yard, finder: :find_by_slug!
          controller { def find_resource = scoped_collection.find_by!(number: params[:id]) }
        end
        Ticket.belongs_to :yard, foreign_key: :team_id
        Ticket.insert_all!([{ id: 1, number: 2, team_id: 1 }, { id: 2, number: 3, team_id: 2 }])
      end

      it "is refused if the two records have different parents, until parent_id tells them apart" do
        expect([show("Ticket", id: 2), call("ticket_close", id: 2)]).to all(be_ambiguous)
        expect(%w[key:1 key:2].map { |parent_id| show("Ticket", id: 2, parent_id:)["id"] }).to eq([1, 2])
        expect(%w[key:1 key:2].map { |id| show("Ticket", id:)["id"] }).to eq([1, 2])
      end

      it "does not give away a record under a parent that is out of reach" do
        register_on(Ticket) { controller { def scoped_collection = super.where(team_id: 2) } }

        expect(show("Ticket", id: 2)).to include("id" => 2)
      end
    end
  end

  describe "of a composite key" do
    before do
      extra_table(:berths, primary_key: %i[quay place]) do |t|
        t.string :quay, null: false
        t.integer :place, null: false
        t.text :title
        t.boolean :closed, null: false, default: false
      end
      extra_model("Berth") { self.primary_key = %i[quay place] }
      tickets(Berth) do
        controller { def find_resource = scoped_collection.find(params.extract_value(:id)) }
        batch_action(:shut, mcp: { description: "Shut" }) do |ids|
          Berth.find(ids.map { |id| JSON.parse(id) }).each { |berth| berth.update!(closed: true) } && head(:ok)
        end
      end
      Berth.create!([{ quay: "north", place: 2, title: "x" * 1100 }, { quay: "north", place: 3 }, { quay: "south", place: 2 }])
    end

    it "is accepted as results give it, and as text" do
      given = query("Berth")["truncated"].sole["id"]
      spellings = [given, given.to_json, "key:#{given.to_json}", "key:north_2", "north_2", show("Berth", id: given)["url"]]

      expect([given, *spellings.map { |id| show("Berth", id:)["id"] }]).to all(eq(["north", 2]))
      expect([["north", 9], %w[north x], ["north", 2, 1]].map { |id| show("Berth", id:) }).to all(fail_with(:not_found))
    end

    it "is taken by the tools that write" do
      id = ["north", 2]

      expect(update("Berth", id:, attributes: { title: "New" })).to include("id" => id, "updated" => %w[title])
      expect(call("berth_close", id:)["effects"]["records"]).to match([include("id" => id)])
      expect(call("berth_shut", ids: [["south", 2]])).to be_done
      expect(call("berth_shut", ids: [["south", 3]])).to fail_with(:not_found)
      expect(destroy("Berth", id:)).to include("id" => id)
      expect(Berth.order(:quay).pluck(:quay, :place, :closed)).to eq([["north", 3, false], ["south", 2, true]])
    end
  end

  describe "beyond 2^53" do
    let(:big) { 2_047_948_614_742_839_297 }
    let(:team) { Crew.create!(id: big + 2) }
    let(:ticket) { Ticket.find(big) }

    before do
      # A table of its own, since such an id moves the table's sequence for good.
      extra_table(:crews)
      register_on(extra_model("Crew"))
      Ticket.belongs_to :team, class_name: "Crew", optional: true
      Ticket.create!(id: big, number: 2**53, team:)
      Ticket.create!(id: big - 1, number: 1)
      tickets
    end

    it "is a string in records, foreign keys, aggregates and effects" do
      record = query("Ticket", q: { id_eq: big.to_s }, include: %w[team])["records"].sole
      groups = aggregate("Ticket", q: { team_id_eq: team.id.to_s }, group_by: %w[team_id], metrics: %w[count max:id])["groups"]

      expect(record).to include("id" => big.to_s, "number" => 2**53, "team_id" => team.id.to_s, "team" => include("id" => team.id.to_s))
      expect(groups.sole.values).to match([team.id.to_s, 1, big.to_s, /#{team.id}/])
      expect(aggregate("Ticket", metrics: %w[sum:number])["groups"].sole.values).to eq([((2**53) + 1).to_s])
      expect(call("ticket_close", id: big.to_s)["effects"]["records"]).to match([include("id" => big.to_s)])
    end

    it "is accepted back" do
      expect(call("ticket_shut", ids: [big.to_s])).to be_done
      expect(Ticket.where(closed: true)).to eq([ticket])
      expect_every_tool_to_take(show("Ticket", id: big)["id"], ticket)
    end
  end
end
