# frozen_string_literal: true

RSpec.describe "A destroy that cascades" do
  before do
    sign_in admin
    extra_table(:sites) { |t| t.references(:keeper, polymorphic: true) && t.references(:admin_user) && t.string(:type) }
    extra_table(:sheds) { |t| t.references(:site) && t.references(:shed) && t.boolean(:leased, default: false) }
    extra_table(:leases) { |t| t.references(:shed) && t.references(:holder, polymorphic: true) }
    extra_model("Lease")
    extra_model("Shed") { has_many :leases, dependent: :destroy }
    extra_model("Site")
    register_on(Site) { mcp destroy: true }
  end

  let(:site) { Site.create! }
  let(:shed) { Shed.create!(site_id: site.id) }

  def guard(model = Lease, confirm: true) = register_on(model) { mcp confirm: }

  def lease = Lease.create!(shed_id: shed.id)

  def destroy_site = destroy("Site", id: site.id)

  def confirms(*records) = catalog.then { internal(:Admin)::Gates::Cascade.confirms(records) }

  def approval_text(asked) = get(asked.fetch("approval_url")).then { page_text }

  context "with dependent: :destroy" do
    before { Site.has_many :sheds, dependent: :destroy }

    it "waits for an approval, which says why, if it reaches a resource with confirm:" do
      guard
      lease
      asked = leaving_the_database_as_it_is { destroy_site }

      expect([asked, approval_text(asked)]).to match([need_approval, /This also deletes one or more Lease records/])
      decide(asked, "Approve")
      expect([destroy_site, Site.count, Lease.count]).to match([exclude("code"), 0, 0])
    end

    it "needs none where no such row would go" do
      guard
      shed
      other = Lease.create!(shed_id: Shed.create!(site_id: Site.create!.id).id)

      expect([destroy_site, Shed.count, Lease.all]).to match([exclude("code"), 1, [other]])
    end

    it "needs none where confirm: leaves destroy out" do
      guard(confirm: %i[update])
      lease

      expect([destroy_site, Lease.count]).to match([exclude("code"), 0])
    end

    it "asks again if it would reach more than was approved" do
      Site.belongs_to :admin_user, optional: true, dependent: :destroy
      site.update!(admin_user: viewer)
      guard
      decide(destroy_site, "Approve")
      lease

      expect([destroy_site, Lease.count]).to match([need_approval, 1])
    end

    it "keeps the place that confirm: names" do
      lease
      guard
      expect(confirms(site)).to eq(%w[anywhere])

      guard(confirm: :in_admin)
      expect(confirms(site)).to eq(%w[in_admin])
    end

    it "costs the same statements for many rows as for one" do
      guard
      lease
      few = statements_during { confirms(site) }
      Shed.insert_all!(Array.new(300) { { site_id: site.id } })

      expect(statements_during { expect(confirms(site)).to eq(%w[anywhere]) }.size).to eq(few.size)
    end

    it "reads no rows where nothing that needs an approval lies beyond" do
      lease

      expect(statements_during { expect(confirms(site)).to eq([]) }).to eq([])
    end

    it "assumes the worst of more rows than it can follow" do
      guard
      Shed.insert_all!(Array.new(5001) { { site_id: site.id } })

      expect(approval_text(destroy_site)).to include("too many rows to check, and Lease records may be among them")
    end

    it "ends in a cycle, and finds what hangs on it" do
      Shed.has_many :sheds, dependent: :destroy
      guard
      last = 3.times.reduce(shed) { |outer, _| Shed.create!(shed_id: outer.id) }
      shed.update!(shed_id: last.id)
      expect(confirms(site)).to eq([])

      Lease.create!(shed_id: last.id)
      expect(confirms(site)).to eq(%w[anywhere])
    end

    it "stops following a chain without end" do
      Shed.has_many :sheds, dependent: :destroy
      guard
      120.times.reduce(shed) { |outer, _| Shed.create!(shed_id: outer.id) }

      expect(statements_during { expect(confirms(site)).to eq(%w[anywhere]) }.size).to eq(100)
    end

    it "does not count the record that it started from" do
      Shed.belongs_to :site, dependent: :destroy
      guard(Shed)
      expect(confirms(shed)).to eq([])

      Shed.create!(site_id: site.id)
      expect(confirms(shed)).to eq(%w[anywhere])
    end
  end

  describe "through an association" do
    { has_many: %i[destroy delete_all destroy_async], has_one: %i[destroy delete destroy_async] }.each do |macro, kinds|
      kinds.each do |dependent|
        it "follows #{macro} with #{dependent}" do
          Site.public_send(macro, macro == :has_one ? :shed : :sheds, dependent:)
          guard(Shed)
          expect(confirms(site)).to eq([])

          expect(shed.then { confirms(site) }).to eq(%w[anywhere])
        end
      end
    end

    it "stops at rows that are deleted without callbacks, or kept" do
      Site.has_many :sheds, dependent: :delete_all
      Site.has_many :leases, as: :holder, dependent: :nullify
      guard
      lease.update!(holder_type: "Site", holder_id: site.id)

      expect([destroy_site, Shed.count, Lease.count]).to match([exclude("code"), 0, 1])
    end

    it "keeps to its scope and its polymorphic type" do
      Site.has_many :sheds, -> { where(leased: true).order(:id) }, dependent: :destroy
      Site.has_many :leases, as: :holder, dependent: :destroy
      guard
      lease
      held = Lease.create!(holder_type: "Team", holder_id: site.id)
      expect(confirms(site)).to eq([])

      held.update!(holder_type: "Site")
      expect(confirms(site)).to eq(%w[anywhere])
      held.delete && shed.update!(leased: true)
      expect(confirms(site)).to eq(%w[anywhere])
    end

    it "deletes only the middle of a has_many through" do
      Site.has_many :sheds
      Site.has_many :leases, through: :sheds, dependent: :delete_all
      lease
      guard
      expect(confirms(site)).to eq([])

      guard(Shed)
      expect(confirms(site)).to eq(%w[anywhere])
    end

    it "follows a subclass's own, and minds a subclass's confirm:" do
      Shed.belongs_to :site, dependent: :destroy
      extra_model("Depot", Site) { belongs_to :admin_user, optional: true, dependent: :delete }
      guard(Depot)
      site.update!(admin_user_id: viewer.id)
      expect(confirms(shed)).to eq([])

      site.update!(type: "Depot")
      expect(confirms(shed)).to contain_exactly("anywhere", "in_admin")
    end
  end

  describe "to an admin user" do
    it "needs an approval in the admin" do
      Site.belongs_to :admin_user, optional: true, dependent: :destroy
      site.update!(admin_user: viewer)
      asked = destroy_site

      expect([confirms(site), approval_text(asked)]).to match([%w[in_admin], /also deletes one or more Admin User records/])
      expect(destroy("Site", id: Site.create!.id)).to exclude("code")
      expect([Site.all, AdminUser.exists?(viewer.id)]).to match([[site], true])
    end

    it "is found behind a polymorphic belongs_to, and under another model" do
      extra_model("Login", table: "admin_users")
      Site.belongs_to :keeper, polymorphic: true, dependent: :destroy
      sites = [kitchen, viewer, Login.find(admin.id)].map { |keeper| Site.create!(keeper:) }

      expect(sites.map { |one| confirms(one) }).to eq([[], %w[in_admin], %w[in_admin]])
    end
  end

  describe "in the database" do
    before do
      extra_table(:bays, primary_key: %i[row number]) do |t|
        t.integer(:row, null: false) && t.integer(:number, null: false)
        t.references :shed, foreign_key: { on_delete: :cascade }
      end
      extra_table(:permits) do |t|
        t.integer :bay_row, :bay_number
        t.references :shed, foreign_key: { on_delete: :nullify }
        t.foreign_key :bays, column: %i[bay_row bay_number], primary_key: %i[row number], on_delete: :cascade
      end
      Site.has_many :sheds, dependent: :delete_all
      guard(extra_model("Permit"))
      [[1, 2, shed.id], [2, 1, shed.id], [1, 1, "NULL"]].each { |bay| sql("INSERT INTO bays VALUES (#{bay.join(", ")})") }
    end

    it "follows ON DELETE CASCADE, through a table without a model" do
      Permit.create!(bay_row: 2, bay_number: 1)
      asked = destroy_site

      expect([asked, Permit.count]).to match([need_approval, 1])
      decide(asked, "Approve")
      expect([destroy_site, Permit.count]).to match([exclude("code"), 0])
    end

    it "needs no approval for rows that stay" do
      Permit.create!(bay_row: 1, bay_number: 1, shed_id: shed.id)

      expect([destroy_site, Permit.count]).to match([exclude("code"), 1])
    end

    it "is listed by doctor, for the resources that can be destroyed" do
      Site.belongs_to :admin_user, dependent: :destroy
      cascades = rake("doctor").first[/^Cascades.*?\n\n/m]

      expect(cascades).to include("Site: admin_users (needs an approval in the admin), bays, permits (needs an approval), sheds\n")
      expect(cascades).to include("Event: ", "activities").and exclude("Volunteer:")
    end
  end
end
