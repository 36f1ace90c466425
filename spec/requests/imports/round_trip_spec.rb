# frozen_string_literal: true

RSpec.describe "Exporting, editing and importing" do
  with_tables do
    create_table :parcels do |t|
      t.references :team
      t.string :name, :code, :api_key
      t.text :notes
      t.integer :state
      t.decimal :weight, precision: 8, scale: 3
      t.float :balance
      t.boolean :fragile
      t.date :due_on
      t.time :opens_at
      t.datetime :sent_at, precision: 6
      t.json :settings
      t.timestamps
    end
    create_table(:seats, primary_key: %i[hall number]) do |t|
      t.string :hall, :holder
      t.integer :number
    end
  end

  let!(:parcels) do
    extra_model("Parcel") do
      belongs_to :team
      enum :state, %i[packed sent]
      attribute :settings, :json
    end
    ["=SUM(A1)", " Ada ", "'=1", "-5 °C", "007"].map do |name|
      Parcel.create!(name:, team: kitchen, code: "+47 1234", api_key: "hush-hush", notes: "One,\r\n\"two\"\nthree\n", state: :sent,
                     weight: "1.234", balance: -0.1 - 0.2, fragile: false, due_on: "2030-03-04", opens_at: "09:30:15",
                     sent_at: "2030-03-04 09:30:15.123456", settings: { size: 1, token: "inner-secret" })
    end
  end

  def register_parcels(&block)
    register_on(Parcel) do
      config.filters = false
      config.sort_order = "id_asc"
      permit_params :team_id, :name, :notes, :state, :weight, :balance, :fragile, :due_on, :opens_at, :sent_at
      form { |f| f.inputs :team, :name, :notes, :state, :weight, :balance, :fragile, :due_on, :opens_at, :sent_at }
      instance_eval(&block) if block
    end
  end

  def exported(resource, **arguments)
    text = fetch_file(call("export", { resource:, **arguments }).fetch("file")).force_encoding("UTF-8")
    CSV.parse(text.delete_prefix("\uFEFF"), headers: true)
  end

  def edited(table, header, value, row: 1) = table.tap { table[row][header] = value }.to_csv

  def stored = Parcel.order(:id).map { |parcel| parcel.attributes.except("updated_at") }

  it "changes nothing if nothing was edited" do
    register_parcels
    text = fetch_file(call("export", { resource: "Parcel" }).fetch("file"))

    expect(import("update", "Parcel", text)).to include("count" => 0, "unchanged" => 5, "problems" => [])
  end

  { "name" => ["'=A1+1", "=A1+1"], "notes" => ["=1", "=1"], "weight" => ["2.345", BigDecimal("2.345")], "state" => %w[packed packed],
    "fragile" => ["TRUE", true], "due_on" => ["2030-04-03", Date.new(2030, 4, 3)] }.each do |header, (typed, value)|
    it "changes the one #{header} that was edited" do
      register_parcels
      expected = stored.tap { |rows| rows[1][header] = value }
      plan = import("update", "Parcel", edited(exported("Parcel"), header, typed))

      expect([plan, apply_plan(plan), stored]).to match([include("unchanged" => 4), have_applied(1), expected])
    end
  end

  it "keeps a text that starts with = while another cell of its row changes, in a file saved again" do
    register_parcels
    expected = stored.tap { |rows| rows[0]["weight"] = 2.5 }
    table = exported("Parcel").tap { |rows| rows[0]["weight"] = "2,5" }
    apply_plan(import("update", "Parcel", table.to_csv(col_sep: ";", row_sep: "\r\n").gsub(";false;", ";FALSE;")))

    expect([table[0]["name"], stored]).to eq(["'=SUM(A1)", expected])
  end

  it "takes off what an export put inside a cell, whether or not that cell was edited" do
    register_parcels
    parcels.each { |parcel| parcel.update!(name: "a;=1+1;'=2\t-3", settings: { sum: "a;=1" }) }
    expected = stored.tap { |rows| rows[1]["name"] += "!" }
    table = exported("Parcel")
    plan = import("update", "Parcel", edited(table, "name", "#{table[1]["name"]}!"))

    expect(table[0].fields("name", "settings")).to eq(["a;'=1+1;''=2\t'-3", %({"sum":"a;'=1"})])
    expect([plan, apply_plan(plan), stored]).to match([include("unchanged" => 4), have_applied(1), expected])
  end

  it "has a problem where a column that cannot be written was edited" do
    register_parcels

    expect(import("update", "Parcel", edited(exported("Parcel"), "code", "1"))).to have_problems_on(6 => /code is not a field/)
  end

  it "takes the app's own columns, and ignores those that it draws until they are edited" do
    register_parcels do
      csv do
        %i[id name team_id created_at].each { |name| column name }
        column("Notes") { |parcel| parcel.notes.upcase }
        column("Pounds") { |parcel| (parcel.weight * 2.2).round(1) }
      end
    end
    expected = stored.tap { |rows| rows[1]["name"] = "Bea" }
    apply_plan(import("update", "Parcel", edited(exported("Parcel"), "Name", "Bea")))

    expect(stored).to eq(expected)
    expect(import("update", "Parcel", edited(exported("Parcel"), "Pounds", "9"))).to have_problems_on(6 => /"Pounds" cannot be written/)
  end

  it "knows none of the app's own columns for a user who may not download them" do
    register_parcels do
      index(download_links: false) { column :name }
      csv { column("Pounds") { 3 } }
    end

    expect(import("update", "Parcel", "id,Pounds\n#{parcels[0].id},3\n")).to fail_with(:invalid_arguments, /matches no field/)
  end

  it "does not confirm a guess at a secret inside a JSON value" do
    register_parcels
    answers = %w[inner-secret guess].map do |token|
      import("update", "Parcel", edited(exported("Parcel"), "settings", { size: 1, token: }.to_json)).slice("count", "problems")
    end

    expect(answers.uniq).to match([have_problems_on(6 => /settings/)])
  end

  it "finds a record by a composite key" do
    extra_model("Seat")
    [1, 2].each { |number| Seat.create!(hall: "A", number:, holder: "Ada") }
    register_on(Seat) do
      config.filters = false
      config.sort_order = "number_asc"
      permit_params :holder
      controller { define_method(:find_resource) { scoped_collection.find(params.extract_value(:id)) } }
      index { column :holder }
      form { |f| f.inputs :holder }
    end
    plan = import("update", "Seat", edited(exported("Seat"), "holder", "Bea"))

    expect([plan, apply_plan(plan)]).to match([include("unchanged" => 1), have_applied(1)])
    expect(Seat.order(:number).pluck(:holder)).to eq(%w[Ada Bea])
  end
end
