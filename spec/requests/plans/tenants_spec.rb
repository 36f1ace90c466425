# frozen_string_literal: true

# Both databases are called the same, as on two servers, and each has the lockers 1 and 2.
RSpec.describe "Plans, history and undo with a database for each tenant" do
  let(:folder) { Dir.mktmpdir }
  let(:tenant) { [:north] }
  let(:untouched) { [[1, "south", 0], [2, "south", 0]] }

  before do
    shards = %i[north south].index_with do |name|
      FileUtils.mkdir("#{folder}/#{name}")
      { writing: { adapter: "sqlite3", database: "#{folder}/#{name}/app.sqlite3" } }
    end
    extra_model("TenantRecord") { self.abstract_class = true }.connects_to(shards:)
    shards.each_key { |name| inside(name) { create_lockers(name) } }
    extra_model("Locker", TenantRecord) { define_singleton_method(:ransackable_attributes) { |_user = nil| %w[id size] } }
    register_lockers
  end

  after do
    %i[north south].each { |shard| TenantRecord.connection_handler.remove_connection_pool("TenantRecord", shard:) }
    FileUtils.rm_rf(folder)
  end

  def inside(shard, &) = TenantRecord.connected_to(shard:, role: :writing, &)

  def create_lockers(name)
    TenantRecord.with_connection do |connection|
      connection.create_table(:lockers) { |t| t.string(:name) && t.integer(:size, default: 0) }
      2.times { connection.execute("INSERT INTO lockers (name) VALUES ('#{name}')") }
    end
  end

  def register_lockers
    register_on(Locker) do
      config.filters = config.comments = false
      mcp destroy: true
      permit_params :name, :size
      member_action(:widen, method: :post, mcp: { description: "x", undo: "locker_narrow" }) { resource.increment!(:size) && head(:ok) }
      member_action(:narrow, method: :post, mcp: { description: "x" }) { resource.decrement!(:size) && head(:ok) }
    end
  end

  def lockers(name) = inside(name) { Locker.order(:id).pluck(:id, :name, :size) }

  def every_kind_of_plan
    [plan_update("Locker", { size: 5 }, ids: [1]), plan_changes("locker_widen", ids: [2]),
     plan_changes("create", arguments: { resource: "Locker" }, rows: [{ attributes: { name: "new" } }]),
     plan_changes("destroy", arguments: { resource: "Locker" }, ids: [2])]
  end

  # The south's records then hold just what the north's do, so that only the tenant tells them apart.
  def calls_made_in_both
    results = [update("Locker", id: 1, attributes: { size: 5 }), call("locker_widen", id: 2), create("Locker", attributes: { name: "new" })]
    inside(:south) { Locker.delete_all && Locker.insert_all!(lockers(:north).map { |row| %i[id name size].zip(row).to_h }) }
    results
  end

  context "when the host names the tenant" do
    before do
      configure(around_call: ->(_user, request, &work) { inside(request.host[/\w+/].to_sym, &work) })
      host! "north.example.com"
    end

    it "knows no plan or call of another host" do
      made = calls_made_in_both + every_kind_of_plan
      host! "south.example.com"

      expect { expect(made.map { |one| one["plan"] ? apply_plan(one) : plan_undo(one) }).to all(fail_with(:not_found)) }
        .not_to(change { [lockers(:north), lockers(:south)] })
      expect(history["calls"]).to be_empty
    end
  end

  it "keeps a plan to the tenant that the controllers chose" do
    shard = tenant
    on_every_controller(:around) { |&work| TenantRecord.connected_to(shard: shard.last, role: :writing, &work) }
    configure(around_call: ->(*, &work) { inside(:north, &work) })
    limits.work_seconds = 0.0001
    tenant << :south
    own, theirs = [1, 2].map { |id| plan_update("Locker", { size: 5 }, ids: [99, id]) }
    limits.work_seconds = nil
    expect(apply_plan(own, skip_problems: true)).to have_applied(1)

    tenant << :north
    expect { expect(apply_plan(theirs, skip_problems: true)).to have_applied(0) }.not_to(change { lockers(:north) })
  end

  context "when the user switches tenants at one host" do
    before { configure(around_call: ->(*, &work) { inside(tenant.last, &work) }) }

    it "applies a plan only where it was made" do
      inside(:south) { Locker.update_all(name: "north") }
      theirs, own = Array.new(2) { every_kind_of_plan }
      tenant << :south
      expect { expect(theirs.map { |plan| apply_plan(plan) }).to all(have_applied(0, problems: [include("code" => "conflict")])) }
        .not_to(change { lockers(:south) })

      tenant << :north
      expect(own.first(3).map { |plan| apply_plan(plan) }).to all(have_applied(1))
      expect(lockers(:north)).to eq([[1, "north", 5], [2, "north", 1], [3, "new", 0]])
    end

    it "does not go on checking a plan with the other's records" do
      limits.work_seconds = 0.0001
      plan = plan_update("Locker", { size: 5 }, q: { size_eq: 0 })
      limits.work_seconds = nil
      tenant << :south

      expect(apply_plan(plan, skip_problems: true)).to have_applied(0).and have_problems(*[[:conflict, /another tenant/]] * 2)
      expect(lockers(:south)).to eq(untouched)
    end

    context "when all that the first request checked has a problem" do
      def begun_plans
        limits.work_seconds = 0.0001
        [plan_update("Locker", { size: 5 }, ids: [99, 1]), plan_changes("locker_widen", ids: [99, 2]),
         import("create", "Locker", "name,size\nbad,many\nalso bad,#{"9" * 30}\nnew,1\n")].tap { limits.work_seconds = nil }
      end

      it "goes on in no other tenant" do
        begun = begun_plans
        tenant << :south
        results = begun.map { |plan| apply_plan(plan, skip_problems: true) }

        expect(begun).to all(include("status" => "checking"))
        expect(lockers(:south)).to eq(untouched)
        expect(results).to all(have_applied(0, problems: include(include("code" => "conflict", "error" => /another tenant/))))
      end

      it "goes on in its own" do
        expect(begun_plans.map { |plan| apply_plan(plan, skip_problems: true) }).to all(have_applied(1))
        expect(lockers(:north)).to eq([[1, "north", 5], [2, "north", 1], [3, "new", 1]])
      end
    end

    it "undoes a call, and tells its values, only where it was made" do
      results = calls_made_in_both
      early = results.map { |result| plan_undo(result) }
      tenant << :south
      expect do
        expect(early.map { |plan| apply_plan(plan) }).to all(have_problems([:conflict, /another tenant/]))
        expect(results.map { |result| plan_undo(result) }).to all(fail_with(:not_available))
      end.not_to(change { lockers(:south) })
      expect(history["calls"].pluck("records").flatten).to be_empty

      tenant << :north
      expect(results.map { |result| take_back(result) }).to all(have_applied(1))
      expect(lockers(:north)).to eq([[1, "north", 0], [2, "north", 0]])
    end
  end
end
