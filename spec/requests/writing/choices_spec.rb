# frozen_string_literal: true

RSpec.describe "The choices of a form" do
  with_tables do
    create_table(:clubs) { |t| [t.string(:name), t.boolean(:ours, default: true)] }
    create_table(:cards) { |t| [t.string(:name), t.references(:club), t.references(:admin_user), t.references(:holder, polymorphic: true)] }
  end

  before do
    model("Club")
    model("Card") { %i[club admin_user holder].each { |name| belongs_to name, optional: true, polymorphic: name == :holder } }
  end

  let(:card) { Card.create! }
  let!(:theirs) { Club.create!(name: "Theirs", ours: false) }
  let(:ours) { Club.create!(name: "Harbour Rowing") }
  let(:cure) { /`mcp writable: %w\[club_id\]` on Card/ }

  def on_cards(**settings, &inputs)
    register_on(Card) do
      mcp(**settings) if settings.any?
      permit_params :name, :club_id, :admin_user_id, :holder_id
      form { |f| f.inputs { [f.input(:name), instance_exec(f, &inputs)] } }
    end
  end

  def register_our_clubs = register_on(Club) { controller { define_method(:scoped_collection) { Club.where(ours: true) } } }

  def insert_clubs(count) = (1..count).each_slice(10_000) { |numbers| Club.insert_all!(numbers.map { |n| { name: "Club #{n}" } }) }

  def expect_to_bind(allowed)
    [theirs.id, 999_999].each { |club_id| expect(leaving_the_database_as_it_is { edit(card, club_id:) }).to be_refused_for(cure) }
    expect([edit(card, club_id: allowed.id), card.reload.club]).to match([include("updated" => %w[club_id]), allowed]) if allowed
  end

  before { card }

  describe "that are drawn" do
    it "bind when there are none" do
      on_cards { |f| f.input :club, collection: Club.where(ours: true) }

      expect_to_bind(nil)
      expect_to_bind(ours)
    end

    it "bind when there are 50,000" do
      on_cards { |f| f.input :club, collection: Club.where(ours: true).order(:id) }
      insert_clubs(50_000)

      expect_to_bind(Club.last)
    end

    it "bind when they are a long array of pairs" do
      on_cards { |f| f.input :club, collection: Club.where(ours: true).pluck(:name, :id) }
      insert_clubs(1500)

      expect_to_bind(Club.last)
    end

    it "cost one lookup among 100,000" do
      on_cards { |f| f.input :club, collection: Club.where(ours: true).order(:id) }
      insert_clubs(100_000)
      id = Club.last.id
      loaded = 0
      count = ->(event) { loaded += event.payload[:record_count] if event.payload[:class_name] == "Club" }
      statements = ActiveSupport::Notifications.subscribed(count, "instantiation.active_record") do
        statements_during { edit(card, club_id: id) }
      end

      lookups = statements.pluck(:sql).grep(/FROM .clubs. WHERE .*ours.* AND .clubs.\..id. =/)
      expect([card.reload.club_id, lookups.size, loaded]).to match([id, 1, be < 1010])
    end

    it "take nothing when the collection raises" do
      on_cards { |f| f.input :club, collection: Club.where("no_such_column = 1") }

      expect(edit(card, club_id: ours.id)).to be_refused_for(cure)
      expect([edit(card, name: "A"), card.reload]).to match([include("updated" => %w[name]), have_attributes(club_id: nil)])
      expect(reported_errors).to include(ActiveRecord::StatementInvalid)
    end

    it "do not bind under writable:" do
      on_cards(writable: %w[club_id]) { |f| f.input :club, collection: Club.where(ours: true) }

      expect([edit(card, club_id: theirs.id), card.reload.club]).to match([include("updated" => %w[club_id]), theirs])
    end
  end

  describe "that are fetched" do
    before { on_cards { |f| f.input :club, collection: [], input_html: { data: { ajax_url: "/clubs" } } } }

    it "take only a record that this user can read through its resource" do
      register_our_clubs

      expect_to_bind(ours)
    end

    it "take nothing without such a resource" do
      id = ours.id

      expect(leaving_the_database_as_it_is { edit(card, club_id: id) }).to be_refused_for(/no resource lets you read.*#{cure}/)
    end

    it "are searched by label, among the readable records" do
      register_our_clubs
      found = [ours && "ROWING harb", "theirs"].map { |search| fields("Card", field: "club_id", search:).dig("club_id", "options") }

      expect(found).to eq([[{ "value" => ours.id, "label" => "Harbour Rowing" }], []])
    end

    it "keep the stored one through an unrelated edit" do
      card.update!(club: theirs)

      expect([edit(card, name: "A"), card.reload.club]).to match([exclude("also_changed", "code"), theirs])
    end
  end

  describe "behind a hidden foreign key" do
    before { register_our_clubs }

    it "are offered on both forms in place of the search box, and bind" do
      on_cards { |f| [f.input(:club_id, as: :hidden), li { text_field_tag "card[club_name]" }] }
      card.update!(club: Club.create!(name: "Old"))

      expect([fields("Card").keys, fields("Card", id: card.id).keys]).to all(eq(%w[name club_id]))
      expect_to_bind(ours)
    end

    it "are not offered where the new form fills the key in" do
      id = ours.id
      on_cards { |f| f.input :club_id, as: :hidden, input_html: { value: id } }

      expect(leaving_the_database_as_it_is { edit(card, club_id: id) }).to be_refused_for(/hidden in this form.*#{cure}/)
    end

    it "are not offered for an admin user or a polymorphic key" do
      on_cards { |f| [f.input(:admin_user_id, as: :hidden), f.input(:holder_id, as: :hidden)] }

      expect(edit(card, admin_user_id: admin.id, holder_id: ours.id)).to be_refused_for(/admin_user_id is hidden/, /holder_id is hidden/)
      expect(card.reload).to have_attributes(admin_user_id: nil, holder_id: nil)
    end
  end

  describe "in describe_form" do
    before do
      on_cards { |f| f.input :club, collection: Club.where(ours: true).order(:id), input_html: { onchange: "fill()" } }
      insert_clubs(30)
    end

    it "are cut at 25, and whole with field" do
      expect(fields("Card")["club_id"]).to include("options" => have_attributes(size: 25), "truncated" => true)
      expect(fields("Card", field: "Club ID"))
        .to match("club_id" => include("options" => have_attributes(size: 30)).and(exclude("truncated")))
    end

    it "are searched past the cut of a long list, where % is only text" do
      insert_clubs(1200)
      found = ["1199 club", "%"].map { |search| fields("Card", field: "club_id", search:).dig("club_id", "options").pluck("label") }

      expect(found).to eq([["Club 1199"], []])
    end

    it "need a field that the form has" do
      expect(describe_form("Card", field: "club")).to be_refused_for(/not a field of this form.*club_id/)
      expect(describe_form("Card", search: "x")).to be_refused_for(/search needs field/)
    end

    it "mark an input that a script watches, and writing it adds a note" do
      expect(fields("Card").transform_values { |field| field["scripted"] }).to eq("name" => nil, "club_id" => true)
      expect(edit(card, club_id: ours.id)).to include("note" => /script on the page watches club_id/)
      expect(edit(card, name: "A")).to exclude("note", "code")
    end
  end
end
