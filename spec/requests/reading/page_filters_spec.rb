# frozen_string_literal: true

RSpec.describe "The filters of an index page" do
  include_context "with a kennel"

  def expect_as_in_browser(names, **query)
    expect([pets(q: query), pets_in_browser(q: query)]).to eq([names, names])
  end

  def filter_names = describe_resource("Pet")["filters"].pluck("name")

  context "with a scope that is named like a predicate" do
    before do
      ransack_scopes(Pet, region_eq: ->(region) { joins(:owner).where(owners: { region: }) }, pin_eq: lambda { |pin|
        joins(:owner).where(owners: { pin_code: pin })
      })
      on_owners { mcp hide: %i[pin_code] }
      on_pets { %i[region pin].each { |name| filter name, as: :select, collection: [%w[Up north], %w[Down south]] } }
    end

    it "works, and is described with its choices" do
      expect_as_in_browser(%w[Tom Kit], region_eq: "north")
      expect(describe_resource("Pet")["filters"]).to include(
        "name" => "region_eq", "type" => "scope", "choices" => [{ "value" => "north", "label" => "Up" },
                                                                { "value" => "south", "label" => "Down" }]
      )
    end

    it "is closed where its SQL reaches a secret" do
      expect([query("Pet", q: { pin_eq: "4821" }), aggregate("Pet", group_by: %w[pin])]).to all(fail_with(:invalid_arguments))
      expect(filter_names).to exclude("pin_eq")
    end

    it "is closed where it reaches a resource outside the token" do
      expect(query("Pet", q: { region_eq: "north" }, token: token_for(admin, resources: %w[Pet]))).to fail_with(:invalid_arguments)
    end

    it "can be grouped by" do
      Pet.create!(name: "Stray")

      expect(aggregate("Pet", group_by: %w[region])["groups"].map(&:values)).to eq([["north", 2], ["south", 1], [nil, 1]])
      expect(describe_resource("Pet")["groupable_filters"]).to eq(%w[region_eq])
    end
  end

  it "gives a scope a 1 that Ransack would turn into its default" do
    ransack_scopes(Pet, min_state: ->(state = 0) { where(state: state.to_i..) }, lost_only: -> { lost })
    on_pets { filter(:min_state, as: :string) && filter(:lost_only, as: :boolean) }
    Pet.create!(name: "New", state: :new_in)

    expect([pets(q: { min_state: 1 }), pets(q: { min_state_eq: 2 }), pets(q: { lost_only: 1 })]).to eq([%w[Rex Tom Kit], %w[Tom], %w[Tom]])
    expect(query("Pet", q: { lost_only: false })).to fail_with(:invalid_arguments, /false value/)
  end

  it "says so where a scope leaves the rows as they are" do
    ransack_scopes(Pet, build_is: ->(size) { where(pay: 1000..) if size == "large" })
    on_pets { filter :build_is, as: :string }

    expect(query("Pet", q: { build_is: "huge" })).to include("total" => 3, "note" => /did not narrow.*build_is/)
    expect(query("Pet", q: { build_is: "large" })).to include("total" => 1).and exclude("note")
  end

  it "applies a scope before the tab, so that its merge cannot undo that" do
    ransack_scopes(Pet, born_in: ->(year) { merge(Pet.unscoped.where(born_on: Date.new(year.to_i).all_year)) })
    on_pets do
      scope(:young, default: true) { |pets| pets.where(born_on: Date.new(2021)..) }
      filter :born_in, as: :string
    end

    expect_as_in_browser([], born_in: "2020")
    expect_as_in_browser(%w[Tom], born_in: "2021")
  end

  it "goes through a join model in either spelling, with no allowlist at the far end" do
    label = Label.create!(name: "Shy").tap { |one| tom.labels << one }
    on_pets { filter :labels }

    expect_as_in_browser(%w[Tom], labellings_label_id_eq: label.id)
    expect([pets(q: { labels_id_eq: label.id }), pets(q: { labels_id_in: [label.id] })]).to all(eq(%w[Tom]))
    expect(aggregate("Pet", group_by: %w[labels])["groups"].map(&:values)).to eq([[label.id.to_s, 1], [nil, 2]])
  end

  it "matches by a ransacker that is named like its column, declared or not" do
    Pet.ransacker(:name) { Arel.sql("REPLACE(pets.name, 'é', 'e')") }
    rex.update!(name: "José")
    on_pets { nil }
    expect(pets(q: { name_cont: "Jose" })).to eq(%w[José])

    on_pets { filter :name }
    expect_as_in_browser(%w[José], name_cont: "Jose")
  end

  it "matches by an overridden ransack" do
    Pet.define_singleton_method(:ransack) do |params = {}, options = {}|
      super(params.to_enum.to_h { |name, value| [name.to_s.sub("name_eq", "name_start"), value] }, options)
    end
    on_pets { filter :name }

    expect_as_in_browser(%w[Tom], name_eq: "T")
  end

  it "leaves to the controller a value that it rewrites" do
    on_pets do
      filter :name
      before_action { params[:q][:name_eq] = params[:q][:name_eq].capitalize if params.dig(:q, :name_eq) }
    end

    expect_as_in_browser(%w[Tom], name_eq: "tom")
    expect(query("Pet", q: { name_eq: "tom" })["note"]).to match(/took over.*name_eq/)
  end

  it "takes an alias, a joined column, and an enum's stored value where the page sends that" do
    Pet.ransack_alias :anyone, :name_or_owner_name
    on_pets do
      filter :anyone, as: :string
      filter :owner_region_cont
      filter :state, as: :select, collection: Pet.states
    end

    expect_as_in_browser(%w[Rex], anyone_cont: "Bob")
    expect_as_in_browser(%w[Tom Kit], owner_region_cont: "nor")
    expect_as_in_browser(%w[Tom], state_eq: 2)
    expect([pets(q: { state_eq: "Lost" }), filter_names]).to match([%w[Tom], include("anyone", "owner_region_cont", "state")])
    expect(query("Pet", q: { state_eq: 7 })).to fail_with(:invalid_arguments, /not one of its values/)
  end

  it "takes a date for its whole day, and a wildcard for text" do
    ada.update!(created_at: Time.utc(2020, 1, 1, 18))
    rex.update!(name: "R_x")
    on_pets { filter(:owner_created_at, as: :date_range) && filter(:name) }

    expect([pets(q: { owner_created_at_lteq: "2020-01-01" }), pets(q: { name_cont: "_" })]).to eq([%w[Tom Kit], %w[R_x]])
  end

  it "does not take a column for the association's attribute of that name" do
    on_owners
    on_pets { index(download_links: false) { %i[name owner].each { |name| column name } } }

    expect(query("Pet", q: { owner_tier_eq: "gold" })).to fail_with(:invalid_arguments)
    expect(pets(q: { owner_region_eq: "south" })).to eq(%w[Rex])
  end

  it "counts a default filter for a timestamp and a list, and not for a column that no page shows" do
    label = Label.create!(name: "Shy").tap { |one| tom.labels << one }
    on_pets { preserve_default_filters! }

    expect_as_in_browser(%w[Tom], labellings_label_id_eq: label.id)
    expect_as_in_browser([], created_at_gteq: "2999-01-01")
    expect([{ pay_gt: 1000 }, { owner_id_eq: ada.id }].map { |q| query("Pet", q:) }).to all(fail_with(:invalid_arguments))
  end

  it "groups by a select on a column that is not readable, with what it does not offer as one group" do
    on_pets { filter(:pay, as: :select, collection: [900]) && filter(:chipped) && filter(:weight) }

    expect(aggregate("Pet", group_by: %w[pay])["groups"].map(&:values)).to eq([[900, 1], [nil, 2]])
    expect(aggregate("Pet", group_by: %w[chipped])["groups"].map(&:values)).to eq([[false, 2], [true, 1]])
    expect([aggregate("Pet", group_by: %w[weight]), aggregate("Pet", metrics: %w[sum:pay])]).to all(fail_with(:invalid_arguments))
  end

  it "draws the page of a model that has no allowlist, whatever the filter" do
    register_on(Label) do
      config.filters = false
      index { column("All") { |label| "#{label.id} of #{controller.send(:find_collection).size}" } }
    end
    Label.create!(name: "Shy")

    expect(query("Label", q: { name_eq: "Shy" })["records"]).to match([include("display" => { "All" => /of 1/ })])
  end

  describe "a redirect" do
    def on_tabs(&) = on_pets { scope(:lost, default: true) && scope(:all) && before_action(&) }

    it "to the same index is followed, and told" do
      on_tabs { redirect_to admin_pets_path(scope: :all) unless params[:scope] }

      expect(query("Pet", q: { name_not_eq: "Kit" })).to include("total" => 2, "scope" => "all", "note" => /redirected.*scope=all/)
      expect(query("Pet", scope: "lost")).to include("total" => 1).and exclude("note")
    end

    it "that turns down what was asked is not got round" do
      on_tabs { redirect_to admin_pets_path if params[:q] || params[:scope] == "all" }

      expect([query("Pet", q: { name_eq: "Tom" }), query("Pet", scope: "all")]).to all(fail_with(:refused))
      expect(pets).to eq(%w[Tom])
    end
  end
end
