# frozen_string_literal: true

RSpec.describe "Reading a nested resource without a parent" do
  include_context "with a kennel"

  def nest(&block)
    on_owners
    on_pets do
      belongs_to :owner
      instance_eval(&block) if block
    end
  end

  def add_owners(count)
    Owner.insert_all!(Array.new(count) { |number| { name: "Owner #{number}" } })
    Pet.insert_all!(Owner.where.missing(:pets).ids.map { |id| { name: "Pet", owner_id: id } })
  end

  it "covers every parent's rows, and none without a parent" do
    nest
    Pet.create!(name: "Stray")

    expect([pets, pets(q: { name_cont: "t" }, order: "name_asc")]).to eq([%w[Rex Tom Kit], %w[Kit Tom]])
    expect(aggregate("Pet", group_by: %w[owner], order: "count_desc")["groups"])
      .to eq([{ "owner_id" => ada.id, "count" => 2, "owner" => "Ada" }, { "owner_id" => bob.id, "count" => 1, "owner" => "Bob" }])
  end

  it "leaves out a parent that the user's index lacks, or that their policy refuses" do
    nest
    on_owners { controller { define_method(:scoped_collection) { Owner.where.not(name: "Bob") } } }
    expect(pets).to eq(%w[Tom Kit])

    bob.update!(name: "Bobby")
    change_namespace(authorization_adapter: adapter { |_, subject| !(subject.is_a?(Owner) && subject.tier == "gold") })
    expect(pets).to eq(%w[Rex])
  end

  it "asks for a parent where the user has no index of them" do
    nest
    on_owners { before_action { head :forbidden } }

    expect([query("Pet"),
            query("Pet", parent_id: ada.id)]).to match([fail_with(:invalid_arguments, /parent_id is required/), include("total" => 2)])
  end

  it "is empty where there is no parent" do
    nest
    Owner.delete_all

    expect([query("Pet")["total"], aggregate("Pet")["groups"]]).to eq([0, [{ "count" => 0 }]])
  end

  it "takes as many statements for 1,000 parents as for 2, and one for the rows" do
    nest { index(download_links: false) { column(:name) { |pet| link_to pet.name, "#{collection_path}/#{pet.id}" } } }
    few = pets && statements_during { aggregate("Pet") }
    add_owners(998)
    many = statements_during { expect(aggregate("Pet")["groups"]).to eq([{ "count" => 1001 }]) }

    expect([many.size, many.count { |statement| statement[:sql].match?(/FROM .pets./) }]).to eq([few.size, 1])
  end

  it "draws each row under its own parent, and hands over nothing that depends on that" do
    nest { index(download_links: false) { column("Pay") { |pet| controller.send(:parent).tier == "gold" ? pet.pay : "—" } } }

    expect(query("Pet")["records"].map { |record| record.except("id", "owner_id") })
      .to eq(%w[— 900 100].map { |text| { "display" => { "Pay" => text } } })
    expect(queried("Pet", :pay, parent_id: ada.id)).to eq([900, 100])
  end

  context "where the index differs by parent" do
    it "asks each parent's own scope" do
      nest do
        controller do
          define_method(:scoped_collection) do
            parent.pets.where(pay: (parent.created_at && parent.tier == "gold" ? 500 : 0)..)
          end
        end
      end

      expect([pets, pets(order: "name_desc"), aggregate("Pet")["groups"]]).to eq([%w[Rex Tom], %w[Tom Rex], [{ "count" => 2 }]])
      expect(describe_resource("Owner")["associations"]).to eq(%w[pets])
      expect(call("list_resources")["resources"].pluck("name")).to include("Pet")
      Pet.delete_all
      expect(call("list_resources")["resources"].pluck("name")).to include("Pet")
      Owner.delete_all
      expect([describe_resource("Owner"), call("list_resources")["resources"].pluck("name")]).to match([exclude("code"), include("Pet")])
      reported_errors
    end

    it "honours a guard in every controller" do
      nest
      closed = bob.id.to_s
      on_every_controller { head :forbidden if params[:owner_id] == closed }

      expect(pets).to eq(%w[Tom Kit])
    end

    it "honours a tab that looks at the parent" do
      nest { scope(:dear, default: true, show_count: false) { |rows| rows.where(pay: (parent.tier == "gold" ? 500 : 200_000)..) } }

      expect(pets).to eq(%w[Tom])
    end

    it "gives only the columns that every parent's page has" do
      nest do
        index download_links: false do
          column :name
          column :pay if controller.send(:parent).tier == "gold"
          column("Of") { controller.send(:parent).name }
        end
      end

      expect(query("Pet")["records"].first).to eq("id" => rex.id, "owner_id" => bob.id, "name" => "Rex", "display" => { "Of" => "Bob" })
      expect(query("Pet", q: { pay_gt: 1 })).to fail_with(:invalid_arguments)
    end

    it "refuses past 100 parents" do
      nest { before_action { parent } }
      add_owners(99)

      expect(query("Pet")).to fail_with(:invalid_arguments, /parent_id is required.*more than 100/)
    end
  end
end
