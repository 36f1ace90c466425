# frozen_string_literal: true

RSpec.describe "Writing through forms of the kinds that real apps have" do
  with_tables do
    create_table :things do |t|
      %i[name title].each { |name| t.string name }
      %i[days prefs].each { |name| t.json name }
      t.timestamps
    end
    create_table :parts do |t|
      t.integer :thing_id
      %i[kind body].each { |name| t.string name }
    end
  end

  before do
    model("Part") { belongs_to :thing }
    model("Thing") do
      %i[days prefs].each { |name| attribute name, :json }
      has_many :parts
      accepts_nested_attributes_for :parts, reject_if: ->(part) { part["body"].blank? }
    end
  end

  def on_things(*permitted, &)
    register_on(Thing) do
      permit_params(*permitted)
      instance_exec(&)
    end
  end

  context "with new children that are drawn with an empty hidden id" do
    let!(:thing) { Thing.create!(parts_attributes: [{ kind: "a", body: "old" }]) }

    before do
      on_things(:name, parts_attributes: %i[id kind body]) do
        form do |f|
          f.inputs do
            f.semantic_fields_for(:parts, [*f.object.parts, Part.new(kind: "b")]) do |part|
              [part.input(:id, as: :hidden), part.input(:kind, as: :hidden), part.input(:body)]
            end
          end
        end
      end
    end

    it "changes a saved child by its id" do
      reply = expect_parity(thing, { parts_attributes: [{ id: thing.parts.first.id, body: "new" }] })

      expect(reply).to include("updated" => %w[parts_attributes])
      expect(thing.parts.pluck(:body)).to eq(%w[new])
    end
  end

  context "with checkboxes for a JSON list of numbers" do
    let!(:thing) { Thing.create!(days: [4]) }

    before do
      Thing.define_method(:days=) { |days| super(days.compact_blank.map(&:to_i)) }
      on_things(:name, days: []) do
        form { |f| f.inputs { [f.input(:name), f.input(:days, as: :check_boxes, collection: [1, 2, 4])] } }
      end
    end

    it "stores them in the page's order, and does not call that altered" do
      expect(expect_parity(thing, { days: [4, 1] })).to include("updated" => %w[days]).and exclude("altered")
      expect(thing.reload.days).to eq([1, 4])
    end

    it "keeps an item that is not drawn when current is sent back" do
      thing.update!(days: [4, 9])

      expect_current_values_to_change_nothing(thing)
    end
  end

  context "with a writer whose value only the form reads" do
    let!(:thing) { Thing.create!(title: "Old") }

    before do
      Thing.define_method(:caption=) { |text| self.title = text }
      on_things(:caption) do
        index { column :name }
        show { attributes_table_for(resource) { row :name } }
        form { |f| f.inputs { f.input :caption, input_html: { value: f.object.title } } }
      end
    end

    it "reports the change as the form shows it" do
      expect(expect_parity(thing, { caption: "New" }))
        .to include("updated" => %w[caption], "changes" => include("caption" => %w[Old New])).and exclude("unconfirmed")
    end

    it "does so too where a reader of that name gives nothing" do
      Thing.define_method(:caption) { prefs&.[]("caption") }

      expect(expect_parity(thing, { caption: "New" }))
        .to include("updated" => %w[caption], "changes" => include("caption" => %w[Old New]))
    end
  end

  context "with a record that only its edit form shows" do
    let!(:thing) { Thing.create!(name: "Old") }

    before do
      on_things(:name) do
        actions :index, :edit, :update
        controller { define_method(:index) { redirect_to admin_root_path } }
        form { |f| f.inputs { f.input :name } }
      end
    end

    it "gives the form's changes" do
      expect(expect_parity(thing, { name: "New" })).to include("changes" => { "name" => %w[Old New] })
    end
  end

  context "with a writer that leaves the JSON column of its name alone" do
    let!(:thing) { Thing.create!(prefs: {}) }

    before do
      Thing.define_method(:prefs=) { |_| nil }
      on_things(:name, prefs: %i[size]) do
        form { |f| f.inputs { [f.input(:name), li { text_field_tag "thing[prefs][size]" }] } }
      end
    end

    it "adds no key to it" do
      edit(thing, name: "A", prefs: { size: "3" })

      expect(thing.reload).to have_attributes(name: "A", prefs: {})
    end
  end

  context "with the keys of a JSON column that only the form shows" do
    let!(:thing) { Thing.create!(prefs: { "size" => 3, "tone" => "red" }) }

    before do
      on_things(:name, prefs: %i[size tone]) do
        actions :all, except: :show
        index { column :name }
        csv { column :name }
        form { |f| f.inputs { %w[size tone].each { |key| li { text_field_tag "thing[prefs][#{key}]", f.object.prefs[key] } } } }
      end
    end

    it "describes their values, which can be sent back" do
      described = describe_form("Thing", id: thing.id).dig("nested", 0, "attributes")

      expect(described.to_h { |field| field.values_at("name", "current") }).to eq("size" => "3", "tone" => "red")
      expect_current_values_to_change_nothing(thing)
    end

    it "reports a change to one" do
      expect(expect_parity(thing, { prefs: { tone: "blue" } })["changes"])
        .to eq("prefs" => [{ "size" => "3", "tone" => "red" }, { "size" => "3", "tone" => "blue" }])
    end
  end

  context "with a form that draws a new child, and never the saved ones" do
    let!(:thing) { Thing.create! }

    before do
      on_things(parts_attributes: %i[body]) do
        form { |f| f.inputs { f.semantic_fields_for(:parts, Part.new) { |part| part.input :body } } }
      end
    end

    it "reports the added child by its id" do
      reply = edit(thing, parts_attributes: [{ body: "new" }])

      expect(reply["changes"]).to eq("parts_attributes" => [[], [{ "id" => thing.parts.sole.id }]])
    end
  end

  context "with a writer that strips a text, and a callback that ends it with a newline" do
    let(:thing) { Thing.create!(title: "one\ntwo\n") }

    before do
      Thing.define_method(:title=) { |text| super(text.strip) }
      Thing.before_save { self[:title] = "#{title.strip}\n" }
      on_things(:name, :title) { form { |f| f.inputs { [f.input(:name), f.input(:title, as: :text)] } } }
    end

    it "keeps its line ends through an unrelated edit" do
      expect(edit(thing, name: "A")).to include("updated" => %w[name]).and exclude("also_changed")
      expect(thing.reload.title).to eq("one\ntwo\n")
    end
  end

  context "with an encrypting subclass of a model whose table has no type column, as Action Text has" do
    let!(:thing) { Thing.create!(parts_attributes: [{ body: "Plain words" }]) }

    before do
      stub_const("SealedPart", Class.new(Part) { encrypts :body })
      on_things(parts_attributes: %i[id body]) { form { |f| f.has_many(:parts) { |part| part.input :body } } }
    end

    it "gives the base class's text, which can be sent back" do
      expect(describe_form("Thing", id: thing.id).dig("nested", 0, "records", 0)).to include("body" => "Plain words")
      expect_current_values_to_change_nothing(thing)
    end

    it "withholds it where a column does name each row's class" do
      Part.inheritance_column = "kind"

      expect(describe_form("Thing", id: thing.id).dig("nested", 0, "records", 0)).to exclude("body")
    end
  end

  context "with a writer that drops a JSON key whose value is the form's default" do
    let!(:thing) { Thing.create!(prefs: { "small" => 2 }) }

    before do
      Thing.define_method(:prefs=) { |counts| super(counts.to_h.transform_values(&:to_i).reject { |_, count| count.zero? }) }
      on_things(prefs: %i[small large]) do
        form { |f| f.inputs { %w[small large].each { |key| li { text_field_tag "thing[prefs][#{key}]", f.object.prefs[key].to_i } } } }
      end
    end

    it "does not call current unsaved when it is sent back" do
      expect(edit(thing, prefs: { small: "2", large: "0" })).to include("updated" => []).and exclude("not_saved")
    end
  end

  context "with defaults that only the form shows for the keys of a JSON column" do
    let!(:thing) { Thing.create!(prefs: { "size" => "big", "unseen" => 1 }) }

    before do
      on_things(:name, prefs: %i[size tone]) do
        actions :all, except: :show
        index { column :name }
        csv { column :name }
        form do |f|
          f.inputs do
            f.input :name
            %w[size tone].each { |key| li { text_field_tag "thing[prefs][#{key}]", f.object.prefs.fetch(key, "red") } }
          end
        end
      end
    end

    it "reports those that a save has stored" do
      change = [{ "size" => "big", "tone" => nil }, { "size" => "big", "tone" => "red" }]

      expect(edit(thing, name: "A")).to include("changes" => include("prefs" => change), "also_changed" => %w[prefs])
    end
  end

  context "with an edit page that the app redirects from" do
    let!(:thing) { Thing.create!(name: "Old") }

    def guard(&callback) = on_things(:name) { before_action(only: :edit, &callback) }

    it "says where to, and points to no flash when there is none" do
      guard { redirect_to "/admin/things" }

      expect(leaving_the_database_as_it_is { edit(thing, name: "New") }).to include(
        "code" => "refused", "redirect_to" => end_with("/admin/things"), "error" => end_with("page. See redirect_to.")
      )
    end

    it "filters an address outside the admin" do
      guard { redirect_to "https://sso.example.org/in?ticket=abc", alert: "Locked", allow_other_host: true }

      expect(edit(thing, name: "New")).to include(
        "redirect_to" => "https://sso.example.org/[FILTERED]", "error" => end_with("See flash and redirect_to.")
      )
    end

    it "filters a secret from an address inside it" do
      on_volunteers { before_action(only: :edit) { redirect_to "/admin?page=2&api_key=abc&t=#{resource.portal_token}" } }

      expect(edit(volunteer, name: "New")["redirect_to"]).to end_with("/admin?page=2&api_key=[FILTERED]&t=[FILTERED]")
    end

    it "gives no address where the app only halts" do
      guard { head :forbidden }

      expect(edit(thing, name: "New")).to include("error" => end_with("from this page.")).and exclude("redirect_to")
    end
  end
end
