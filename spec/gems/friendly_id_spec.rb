# frozen_string_literal: true

RSpec.describe "FriendlyId" do
  with_tables { create_table(:books) { |t| [t.string(:title, :slug), t.timestamps] } }

  let!(:dune) { Book.create!(id: 1, title: "Dune") }
  let!(:one) { Book.create!(id: 2, title: "1") }
  let!(:emma) { Book.create!(id: 3, title: "Emma") }

  prepend_before do
    model("Book") do
      extend FriendlyId

      friendly_id :title, use: :slugged
      define_method(:should_generate_new_friendly_id?) { title_changed? }
    end
  end

  before do
    register_on(Book) do
      mcp destroy: true
      permit_params :title
      form { |f| f.inputs :title }
      controller { def find_resource = scoped_collection.friendly.find(params[:id]) }
    end
  end

  it "refuses an id that is one book's key and another's slug" do
    expect(one.slug).to eq("1")
    leaving_the_database_as_it_is do
      [destroy("Book", id: 1), update("Book", id: 1, attributes: { title: "Lost" }), show("Book", id: 1)].each do |result|
        expect(result).to fail_with(:invalid_arguments, /key:1/).and fail_with(:invalid_arguments, /key:2/)
      end
    end
  end

  { "key:1" => %w[1 Emma], "key:2" => %w[Dune Emma], "dune" => %w[1 Emma], 3 => %w[1 Dune] }.each do |id, left|
    it "destroys the one book that #{id.inspect} names" do
      expect(destroy("Book", id:)).to exclude("code")
      expect(Book.pluck(:title)).to match_array(left)
    end
  end

  it "takes a book's url as its id" do
    expect(destroy("Book", id: "http://www.example.com/admin/books/1")).to exclude("code")
    expect(Book.all).to contain_exactly(dune, emma)
  end

  it "reports the slug that a new title brings" do
    expect(expect_parity(emma, { title: "Persuasion" }))
      .to include("changes" => include("slug" => %w[emma persuasion]), "also_changed" => %w[slug], "updated" => %w[title])
  end

  it("creates") { expect(expect_parity(Book, { title: "Kim" })["record"]).to include("slug" => "kim") }
end
