# frozen_string_literal: true

RSpec.describe "Writing where the column is not the value" do
  with_tables do
    create_table :things do |t|
      %i[name code note].each { |name| t.string name }
      %i[cents cost seconds account].each { |name| t.integer name }
      t.json :prefs
      t.timestamps
    end
  end

  before { model("Thing") { attribute :prefs, :json } }

  def on_things(*permitted, &)
    register_on(Thing) do
      permit_params(*permitted)
      instance_exec(&)
    end
  end

  context "with a form that draws whole units, and a callback that multiplies them" do
    let!(:thing) { Thing.create!(cents: 1200) }

    before do
      on_things(:cents, :note) do
        form { |f| f.inputs { [f.input(:cents, input_html: { value: f.object.cents / 100 }), f.input(:note)] } }
        before_save { |thing| thing.cents = params[:thing][:cents].to_i * 100 }
      end
    end

    it "keeps the amount through an unrelated edit" do
      expect(expect_parity(thing, { note: "paid" })).to include("updated" => %w[note]).and exclude("also_changed")
      expect(thing.reload.cents).to eq(1200)
    end

    it "describes and takes the amount as a person types it" do
      expect(fields("Thing", id: thing.id).dig("cents", "current").to_s).to eq("12")
      expect(expect_parity(thing, { cents: 15 })).to include("updated" => %w[cents]).and exclude("altered")
      expect(thing.reload.cents).to eq(1500)
    end

    it "does not multiply the amount that a read gave" do
      expect_read_values_to_change_nothing(thing)
    end
  end

  context "with a virtual field whose blank value moves its partner" do
    let!(:thing) { Thing.create!(name: "A", cost: 10) }

    before do
      Thing.class_eval do
        attr_accessor :nickname

        before_validation { assign_attributes(name: code, code: nil) if nickname == "" }
        define_method(:label) { code || name }
        define_method(:label=) { |text| self.code = text }
      end
      on_things(:label, :nickname, :cost) { form { |f| f.inputs :label, :nickname, :cost } }
    end

    it "changes only the cost, and then renames" do
      expect_parity(thing, { cost: 11 })
      expect(thing.reload).to have_attributes(name: "A", code: nil, cost: 11)

      result = expect_parity(thing, { label: "B" })
      expect(result).to include("updated" => %w[label], "changes" => include("label" => %w[A B], "name" => %w[A B]))
      expect(thing.reload).to have_attributes(name: "B", code: nil)
    end

    it "does not claim a field that it cannot read back" do
      result = edit(thing, nickname: "Al", cost: 11)

      expect(result).to include("updated" => %w[cost], "unconfirmed" => %w[nickname])
    end
  end

  context "with a JSON column" do
    let!(:thing) { Thing.create!(prefs: { theme: "dark", rows: 10, beta: true, compact: false }) }

    it "changes one key of fields_for, and keeps the others and their types" do
      on_things({ prefs: %i[theme rows] }) do
        form do |f|
          f.fields_for(:prefs, Struct.new(:theme, :rows).new(*f.object.prefs.values_at("theme", "rows"))) do |prefs|
            prefs.text_field(:theme) + prefs.number_field(:rows)
          end
        end
      end

      expect(edit(thing, prefs: { theme: "light" })).to include("updated" => %w[prefs])
      expect(thing.reload.prefs).to eq("theme" => "light", "rows" => 10, "beta" => true, "compact" => false)
    end

    it "keeps false in a store_accessor" do
      Thing.store_accessor :prefs, :theme, :compact
      on_things(:theme, :compact) { form { |f| f.inputs { [f.input(:theme), f.input(:compact, as: :boolean)] } } }

      expect(edit(thing, theme: "light")).to include("updated" => %w[theme], "changes" => include("theme" => %w[dark light]))
      expect(thing.reload.prefs).to eq("theme" => "light", "rows" => 10, "beta" => true, "compact" => false)
    end
  end

  context "with an integer that the model reads and writes as a clock" do
    let!(:thing) { Thing.create!(cost: 1).tap { |one| one.update_columns(seconds: 1079) } }

    before do
      Thing.class_eval do
        define_method(:seconds) { self[:seconds]&.divmod(60)&.join(":") }
        define_method(:seconds=) { |text| self[:seconds] = text.match(/(\d+):(\d+)/)&.then { |m| (m[1].to_i * 60) + m[2].to_i } }
      end
      on_things(:seconds, :cost) { form { |f| f.inputs { [f.input(:seconds, as: :string), f.input(:cost)] } } }
    end

    it "takes the form's own format" do
      expect(fields("Thing", id: thing.id)["seconds"]).to include("current" => "17:59", "type" => "string")
      expect(expect_parity(thing, { seconds: "15:30" })["changes"]).to include("seconds" => %w[17:59 15:30])
      expect(thing.reload[:seconds]).to eq(930)
    end

    it "refuses a value that the writer would store as nothing, and saves none of the rest" do
      result = leaving_the_database_as_it_is { edit(thing, seconds: "soon", cost: 2) }

      expect(result).to be_refused_for(/\Aseconds would be stored as nothing/)
    end

    it "still holds a plain column to its type" do
      expect(leaving_the_database_as_it_is { edit(thing, cost: "15:30") }).to be_refused_for(/cost must be a whole number/)
    end
  end

  it "takes a formatted current back as no change, and a new value in that format" do
    Thing.define_method(:account=) { |text| self[:account] = text.to_s.delete(" ") }
    on_things(:account) do
      form { |f| f.inputs { f.input :account, as: :string, input_html: { value: f.object.account.to_fs(:delimited, delimiter: " ") } } }
    end
    thing = Thing.create!(account: 123_456)

    expect(fields("Thing", id: thing.id).dig("account", "current")).to eq("123 456")
    expect_current_values_to_change_nothing(thing)
    expect(expect_parity(thing, { account: "654 321" })).to include("updated" => %w[account]).and exclude("altered")
  end

  it "creates through a form object that `new` swaps in" do
    stub_const("Signup", Class.new do
      include ActiveModel::Model

      attr_accessor :name, :cost

      def self.model_name = Thing.model_name
    end)
    on_things(:name, :cost) do
      form { |f| f.inputs { [f.input(:name), f.input(:cost, as: :number)] } }
      controller { define_method(:new) { @thing = Signup.new(cost: 5) } }
    end

    expect(fields("Thing").keys).to eq(%w[name cost])
    expect(expect_parity(Thing, { name: "A" })).to include("created" => %w[name])
    expect(Thing.sole).to have_attributes(name: "A", cost: 5)
  end

  it "sends inputs that are named like a[][b] as they are drawn" do
    on_things(:name) do
      form { |f| f.inputs { [f.input(:name), li { safe_join(%w[x y].map { |key| hidden_field_tag("items[][key]", key) }) }] } }
      before_save { |thing| thing.note = params[:items].pluck(:key).join }
    end

    expect(expect_parity(Thing.create!, { name: "A" })).to include("also_changed" => %w[note])
    expect(Thing.sole.note).to eq("xy")
  end
end
