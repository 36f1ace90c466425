# frozen_string_literal: true

# Owners and their pets, for specs that register them in ways of their own.
RSpec.shared_context "with a kennel" do
  with_tables do
    create_table :owners do |t|
      t.string :name, :region, :tier, :pin_code
      t.timestamps
    end
    create_table :pets do |t|
      t.references :owner
      t.string :name, :type, :owner_tier
      t.integer :state, :pay
      t.decimal :weight, precision: 8, scale: 3
      t.boolean :chipped
      t.date :born_on
      t.timestamps
    end
    create_table(:labels) { |t| t.string :name }
    create_table(:labellings) { |t| t.references(:pet) && t.references(:label) }
    create_table(:labels_owners, id: false) { |t| t.references(:owner) && t.references(:label) }
  end

  before do
    extra_model("Label")
    searchable("Labelling") { belongs_to(:pet) && belongs_to(:label) }
    searchable("Owner") { has_many :pets }
    searchable("Pet") do
      belongs_to :owner, optional: true
      has_many :labellings
      has_many :labels, through: :labellings
      enum :state, %i[new_in homed lost]
    end
  end

  let!(:ada) { Owner.create!(name: "Ada", region: "north", tier: "gold", pin_code: "4821") }
  let!(:bob) { Owner.create!(name: "Bob", region: "south", tier: "plain", pin_code: "1177") }
  let!(:rex) { Pet.create!(name: "Rex", owner: bob, state: :homed, pay: 150_000, weight: "12.345", chipped: true, born_on: "2020-05-06") }
  let!(:tom) { Pet.create!(name: "Tom", owner: ada, state: :lost, pay: 900, weight: 4, chipped: false, born_on: "2021-01-02") }
  let!(:kit) { Pet.create!(name: "Kit", owner: ada, state: :homed, pay: 100, weight: 1, chipped: false, born_on: "2022-03-04") }

  def searchable(name, &)
    extra_model(name, &).class_eval do
      def self.ransackable_attributes(*) = authorizable_ransackable_attributes
      def self.ransackable_associations(*) = authorizable_ransackable_associations
    end
  end

  def ransack_scopes(model, **scopes)
    scopes.each { |name, body| model.scope(name, body) }
    model.define_singleton_method(:ransackable_scopes) { |*| scopes.keys }
  end

  # With no show page, no export and no default filters, so that only what the block declares is handed over.
  def on_pets(&block)
    register_on(Pet) do
      actions :index
      filter :id
      config.sort_order = "id_asc"
      instance_eval(&block)
      index(download_links: false) { column :name } unless config.page_presenters[:index]
    end
  end

  def on_owners(&) = register_on(Owner) { filter :name }.then { register_on(Owner, &) if block_given? }

  def pets(**arguments) = queried("Pet", :name, **arguments)

  # The names on the browser's page.
  def pets_in_browser(**query)
    @pets_in_browser ||= sign_in(admin)
    get "/admin/pets", params: query
    follow_redirect! if response.redirect?
    Nokogiri::HTML5(response.body).css("tbody tr[id^=pet_]").map { |row| Pet.find(row["id"][/\d+/]).name }
  end
end
