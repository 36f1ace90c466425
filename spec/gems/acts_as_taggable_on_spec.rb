# frozen_string_literal: true

RSpec.describe "acts-as-taggable-on" do
  with_tables do
    create_table(:photos) { |t| [t.string(:name), t.timestamps] }
    create_table(:tags) { |t| [t.string(:name), t.integer(:taggings_count, default: 0), t.timestamps] }
    create_table :taggings do |t|
      t.references :tag
      t.references :taggable, :tagger, polymorphic: true
      t.string :context
      t.datetime :created_at
    end
  end

  let(:photo) { Photo.create!(name: "Sky", tag_list: "red, blue") }

  before { model("Photo") { acts_as_taggable_on :tags } }

  {
    "a plain input, which joins tags with spaces" => ->(f) { f.input :tag_list },
    "an input that joins them with commas" => ->(f) { f.input :tag_list, input_html: { value: f.object.tag_list.to_s } }
  }.each do |kind, input|
    context "with #{kind}" do
      before do
        register_on(Photo) do
          config.filters = false
          permit_params :name, :tag_list
          form { |f| f.inputs { [f.input(:name), input.call(f)] } }
        end
      end

      it "keeps two tags through an unrelated edit" do
        expect(expect_parity(photo, { name: "x" }, spared: %w[tags taggings])["changes"].keys).to contain_exactly("name", "updated_at")
        expect(photo.reload.tag_list).to eq(%w[red blue])
      end

      it "writes tags as they are typed" do
        expect(expect_parity(photo, { tag_list: "red, green" })).to include("updated" => %w[tag_list])
        expect(photo.reload.tag_list).to eq(%w[red green])
      end

      it "has them in the history, and undoes to both" do
        result = edit(photo, tag_list: "green")
        expect(latest_records.sole["changes"]).to match("tag_list" => [satisfy { |old| old.to_s.match?(/red.*blue/) }, include("green")])

        expect([take_back(result), photo.reload.tag_list]).to match([have_applied(1), %w[red blue]])
      end

      it "does not undo over someone else's tag" do
        result = edit(photo, tag_list: "green")
        photo.reload.update!(tag_list: "green, theirs")

        expect(plan_undo(result)).to have_problems([:conflict, /tag_list/])
      end

      it "clears them" do
        expect_parity(photo, { tag_list: nil })
        expect(photo.reload.tag_list).to eq([])
      end

      it("takes back what it gave") { expect_current_values_to_change_nothing(photo) }

      it("creates") { expect(expect_parity(Photo, { name: "Sea", tag_list: "wet, blue" })["created"]).to include("tag_list") }
    end
  end
end
