# frozen_string_literal: true

RSpec.describe "What a page makes readable" do
  with_tables { create_table(:members) { |t| t.string :name, :phone, :salary } }

  let!(:member) { model("Member").create!(name: "Ada", phone: "0612345678", salary: "90000") }

  def row = query("Member")["records"].sole

  it "is nothing where the index raises, and the result says why" do
    register_on(Member) do
      actions :index
      controller do
        define_method(:index) do
          respond_to { |format| format.csv { send_data Member.pluck(:name).to_csv } && format.html { super() } }
        end
      end
      sidebar(:totals) { raise "broken" if Member.exists?(name: "Ada") }
    end

    expect(query("Member")).to include("records" => [{ "id" => member.id }], "note" => /raises an error in the browser/)
    expect(query("Member", q: { salary_start: "9" })).to fail_with(:invalid_arguments)
    expect(rake(:doctor, AS: admin.email).first).to include("Member has an index page that raises")

    member.update!(name: "Bea")
    expect(row).to include("salary" => "90000")
  end

  it "is not a stock show page's columns where that raises" do
    register_on(Member) do
      index { column :name }
      sidebar(:totals, only: :show) { raise "broken" }
    end

    expect(row).to eq("id" => member.id, "name" => "Ada")
  end

  it "is not the stock export's columns beside curated pages" do
    register_on(Member) do
      index { column :name }
      show { attributes_table_for(resource) { row :name } }
      actions :index, :show
    end
    expect([row, show("Member", id: member.id)["record"]]).to all(eq("id" => member.id, "name" => "Ada"))

    register_on(Member) { csv { column :salary } }
    expect(row).to include("salary" => "90000").and exclude("phone")
  end

  describe "with a hidden attribute" do
    before do
      register_on(Member) do
        index { column("Contact") { |one| one.phone.scan(/../).join(" ") } && column("Initial") { |one| one.name.first } }
        csv { column("Dial") { |one| one[:phone].reverse } }
        show do
          attributes_table_for(resource) { row("Call") { resource.attributes["phone"].scan(/../).join("-") } && row(:name) }
          table_for(Member.all) { column(:name) && column("Line") { |one| one.phone_before_type_cast.scan(/../).join(".") } }
        end
      end
    end

    def texts = [query("Member"), show("Member", id: member.id, text: true)].to_json

    it "is no cell or row that was made of it" do
      expect(texts).to include("06 12 34 56 78", "8765432160", "06-12-34-56-78", "06.12.34.56.78")

      register_on(Member) { mcp hide: %i[phone] }
      expect(texts).to exclude("06 12", "87654", "06-12", "06.12").and include('"Initial":"A"', "Ada")
    end
  end

  it "is the same in doctor as in query" do
    register_on(Member) { index { column :name } && show { attributes_table_for(resource) { row :salary } } && actions(:index, :show) }
    listed = rake(:doctor, AS: viewer.email).first.scan(/^  ([\w:]+): (id[\w, ]*?)(?:;| \(from)/).to_h
    queried = call("list_resources", {}, as: viewer)["resources"].to_h { |one| [one["name"], one["attributes"].join(", ")] }

    expect(listed.slice(*queried.keys)).to eq(queried)
  end
end
