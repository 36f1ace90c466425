# frozen_string_literal: true

RSpec.describe "Writing nested children" do
  let!(:event) do
    create_event(activities_attributes: [{ title: "Tour", position: 1, supplies_attributes: [{ name: "Hats" }] },
                                         { title: "Talk", position: 2 }])
  end
  let(:tour) { Activity.find_by!(title: "Tour") }
  let(:talk) { Activity.find_by!(title: "Talk") }

  it "adds, changes and removes at any depth, in one write" do
    result = edit(event, venue_attributes: { name: "Hall" }, activities_attributes: [
                    { id: tour.id, minutes: "5", supplies_attributes: [{ id: Supply.sole.id, _destroy: true }, { name: "Maps" }] },
                    { id: talk.id.to_s, _destroy: "1" }, { title: "Tea", supplies_attributes: { "0" => { name: "Cups", quantity: 9 } } }
                  ])

    expect(result).to include("updated" => %w[venue_attributes activities_attributes]).and exclude("not_saved", "altered")
    expect(Activity.order(:id).pluck(:title, :minutes)).to eq([["Tour", 5], ["Tea", nil]])
    expect(Supply.order(:id).map { |supply| [supply.activity.title, supply.name, supply.quantity] })
      .to eq([["Tour", "Maps", 1], ["Tea", "Cups", 9]])
    expect(event.reload.venue.name).to eq("Hall")
  end

  it "changes the one child of a has_one without its id" do
    venue = event.create_venue!(name: "Hall")
    edit(event, venue_attributes: { postcode: "N1" })

    expect(Venue.sole).to have_attributes(id: venue.id, name: "Hall", postcode: "N1")
  end

  it "refuses another parent's child, a child named twice, and a list that would seem to empty it" do
    other = create_event(activities_attributes: [{ title: "Theirs" }]).activities.sole

    leaving_the_database_as_it_is do
      expect(edit(event, activities_attributes: [{ id: other.id, title: "Mine" }, { id: tour.id, title: "A" }, { id: tour.id,
                                                                                                                 title: "B" }]))
        .to be_refused_for(/\[0\] has an id that is not one of this record's/, /\[2\] .* twice/)
      expect(edit(event, activities_attributes: [{ id: talk.id, supplies_attributes: [{ id: Supply.sole.id, name: "Moved" }] }]))
        .to be_refused_for(/supplies_attributes\[0\] has an id/)
      expect(edit(event, activities_attributes: [])).to be_refused_for(/cannot be emptied/)
      expect(edit(event, activities: [{ title: "Tea" }])).to be_refused_for(/"activities_attributes"/)
      expect(edit(event, activities_attributes: [{ id: tour.id, title: "Gone", _destroy: true }]))
        .to be_refused_for(/both changed and destroyed/)
    end
  end

  it "refuses a child that the model would skip" do
    expect(leaving_the_database_as_it_is { edit(event, title: "New", venue_attributes: { name: " " }) })
      .to be_refused_for(/venue_attributes would be skipped/)
  end

  it "says so when the model skips a child for a reason of its own" do
    stub_const("Gala", Class.new(Event) { accepts_nested_attributes_for :activities, reject_if: :skipped? })
    Gala.define_method(:skipped?) { |child| child["title"] == "Skipped" }
    register_on(Gala) do
      permit_params activities_attributes: %i[id title]
      form { |f| f.has_many(:activities) { |activity| activity.input :title } }
    end

    expect(edit(event, "Gala", activities_attributes: [{ id: tour.id }, { title: "Skipped" }, { title: "Kept" }]))
      .to include("not_saved" => %w[activities_attributes[1]])
    expect(edit(event, "Gala", activities_attributes: [{ title: "Skipped" }])).to fail_with(:refused)
    expect(Activity.pluck(:title)).to match_array(%w[Tour Talk Kept])
  end

  it "changes no link when a validation fails, even inside a transaction of the app's" do
    event.skills.create!(name: "Driving")
    configure(around_call: ->(*, &call) { Event.transaction(&call) })

    expect(leaving_the_database_as_it_is { edit(event, skill_ids: [], title: "") }).to fail_with(:validation_failed, /Nothing was saved/)
    expect([edit(event, skill_ids: []), event.skills.count]).to match([include("updated" => %w[skill_ids]), 0])
  end

  it "leaves nothing behind when a validation fails" do
    attributes = { team_id: kitchen.id, title: "New", poster: file("Hi"), activities_attributes: [{ minutes: 3 }] }
    attributes[:skill_ids] = [Skill.create!(name: "Driving").id]

    leaving_the_database_as_it_is do
      [edit(event, **attributes), create("Event", attributes:)].each do |result|
        expect(result).to fail_with(:validation_failed, /Nothing was saved/).and include("details" => ["Activities title can't be blank"])
      end
    end
  end

  it "refuses what is not permitted in a child, and a saved child whose id is not" do
    on_events { permit_params activities_attributes: %i[title] }

    expect(edit(event, activities_attributes: [{ title: "Tea", minutes: 1, supplies_attributes: [{ name: "Cups" }] },
                                               { id: tour.id, title: "X" }]))
      .to be_refused_for(/\[0\].minutes is not permitted/, /\[0\].supplies_attributes is not permitted/, /\[1\] .* does not permit its id/)
    expect(edit(event, activities_attributes: [{ title: "Tea" }])).to include("updated" => %w[activities_attributes])
  end

  it "adds and removes only where the form can" do
    on_events { form { |f| f.has_many(:activities, new_record: false) { |activity| activity.input :title } } }

    expect(edit(event, activities_attributes: [{ title: "Tea" }, { id: tour.id, _destroy: true }]))
      .to be_refused_for(/\[0\] .* cannot add/, /\[1\]._destroy is not a field/)
    expect(edit(event, activities_attributes: [{ id: tour.id, title: "Walk" }])).to include("updated" => %w[activities_attributes])
  end

  it "takes 1,000 children at most" do
    expect(edit(event, activities_attributes: [{ title: "Tea" }] * 1001)).to be_refused_for(/past 1000 children/)
  end

  describe "of a registered resource" do
    let(:removal) { { activities_attributes: [{ id: talk.id, _destroy: true }] } }
    let(:change) { { activities_attributes: [{ id: talk.id, title: "Chat" }] } }

    it "does not destroy one without destroy: true" do
      register_on(Activity) { nil }

      expect(edit(event, **removal)).to be_refused_for(/_destroy would destroy records of a resource that is not open/)
      expect(edit(event, **change)).to include("updated" => %w[activities_attributes])
    end

    it "obeys that resource's confirm:" do
      register_on(Activity) { mcp destroy: true, confirm: %i[destroy] }
      expect(edit(event, **change)).to include("updated" => %w[activities_attributes])

      sign_in admin
      decide(leaving_the_database_as_it_is { edit(event, **removal) }, "Approve")
      expect(page_text).to include("Chat (Activity ##{talk.id})")
      expect([edit(event, **removal), Activity.pluck(:title)]).to match([exclude("code"), %w[Tour]])
    end

    it "destroys one with destroy: true" do
      register_on(Activity) { mcp destroy: true }
      edit(event, **removal)

      expect(Activity.pluck(:title)).to eq(%w[Tour])
    end

    [false, { read_only: true }].each do |settings|
      it "neither describes nor writes one with mcp #{settings}" do
        register_on(Activity) { mcp(settings) }

        expect(describe_form("Event", id: event.id)["nested"].pluck("name")).to eq(%w[venue])
        expect(edit(event, **change)).to be_refused_for(/activities_attributes would/)
      end
    end

    it "needs the token to reach it" do
      register_on(Activity) { mcp hide: %i[minutes] }
      talk.update!(minutes: 4321)
      narrow, wide = [%w[Event], %w[Event Activity]].map { |resources| token_for(admin, resources:) }

      expect(update("Event", id: event.id, attributes: change, token: narrow)).to be_refused_for(/not open/)
      expect(update("Event", id: event.id, attributes: change, token: wide)).to include("updated" => %w[activities_attributes])
      expect(describe_form("Event", id: event.id, token: wide).to_json).to include("Chat").and exclude("4321")
    end
  end
end
