# frozen_string_literal: true

RSpec.describe "The values of a write" do
  let(:skills) { %w[Driving Cooking].map { |name| Skill.create!(name:) } }
  let!(:event) do
    create_event(reference: "EV-1", summary: "One\r\ntwo", starts_at: Time.utc(2020, 1, 2, 3, 4, 5, 678), fee: "1.5", door_secret: "sesame",
                 doors_open_at: "08:15:30", settings: { "theme" => "sepia", "width" => 3 }, skills:, volunteers: [volunteer],
                 description: "<p>Hello</p>", venue_attributes: { name: "Hall" }, activities_attributes: [{ title: "Tour" }],
                 photos: [{ io: StringIO.new("Photo"), filename: "photo.txt" }])
  end

  it "changes only what is named" do
    expected = database
    result = edit(event, capacity: 9)
    expected["events"].first.merge!(database["events"].first.slice("capacity", "updated_at"))

    expect(result).to include("updated" => %w[capacity], "changes" => { "capacity" => [nil, 9] }, "record" => include("capacity" => 9))
    expect(database).to eq(expected)
    expect(event.reload.capacity).to eq(9)
  end

  it "leaves what is empty as it is, which a browser would not" do
    bare = create_event

    expect(edit(bare, capacity: 9)).to include("updated" => %w[capacity])
    expect(Event.find(bare.id).attributes).to match(bare.attributes.merge("capacity" => 9, "updated_at" => anything))
    expect([Venue.count, ActionText::RichText.count]).to eq([1, 1])
  end

  it "changes nothing when what show returned is sent back" do
    admin.reminders.create!(body: "Ring")
    [event, volunteer, Reminder.sole].each do |record|
      shown = show(record.class.name, id: record.id)
      result = leaving_the_database_as_it_is { update(record.class.name, id: record.id, attributes: shown["record"]) }

      expect(result).to include("updated" => [], "changes" => {}, "version" => shown["version"])
    end
  end

  it "takes what show returned with one value changed" do
    record = show("Event", id: event.id)["record"]

    expect(update("Event", id: event.id, attributes: record.merge("title" => "New"))).to include("updated" => %w[title])
    expect(update("Event", id: event.id, attributes: record.merge("id" => 0))).to be_refused_for(/\Aid is not a field/)
  end

  it "does not confirm a guess at a value that cannot be read" do
    expect(edit(event, source: "back office")).to be_refused_for(/source is hidden/)
    expect(edit(event, door_secret: "sesame")).to include("updated" => [], "unconfirmed" => %w[door_secret])
  end

  it "sends hidden inputs and the form's defaults on create, and ignores null" do
    create("Event", attributes: { team_id: kitchen.id, title: "New", indoors: nil, source: nil, nonsense: nil })

    expect(Event.last).to have_attributes(title: "New", source: "back office", indoors: true, summary: "", reference: "EV-2", venue: nil)
  end

  it "reads input as people send it" do
    attributes = { "Title" => " <b>Bold</b> & 'so' ", "kind" => "Open Day", "capacity" => " 1e2 ", "fee" => 12.5, "indoors" => "No",
                   "closes on" => " 2030-03-04 ", "starts_at" => "2030-03-04 09:30:15 +01:00", "team_id" => front_desk.name.upcase,
                   "skill_ids" => "[\"cooking\", #{skills.last.id}]", "summary" => "a\nb\r\nc" }
    result = update("events", id: event.id.to_s, attributes: attributes.to_json)

    expect(result).to include("record" => include("title" => " <b>Bold</b> & 'so' ")).and exclude("altered", "not_saved")
    expect(event.reload).to have_attributes(title: " <b>Bold</b> & 'so' ", kind: "open_day", capacity: 100, fee: 12.5, indoors: false,
                                            closes_on: Date.new(2030, 3, 4), starts_at: Time.utc(2030, 3, 4, 8, 30, 15),
                                            team: front_desk, skills: [skills.last], summary: "a\nb\r\nc")
  end

  it "reads a time in the zone that the app gives the user" do
    on_every_controller(:around) { |&action| Time.use_zone("Tokyo", &action) }

    { "2030-03-04T09:00" => Time.utc(2030, 3, 4), "2030-03-05T09:00:00Z" => Time.utc(2030, 3, 5, 9) }.each do |given, stored|
      expect(edit(event, starts_at: given)).to exclude("altered", "code")
      expect(event.reload.starts_at).to eq(stored)
    end
  end

  it "clears with null and []" do
    expect(edit(event, summary: nil, fee: nil, starts_at: nil, doors_open_at: nil, skill_ids: [], volunteer_ids: nil, photos: []))
      .to exclude("code", "altered", "not_saved")
    expect(event.reload).to have_attributes(summary: nil, fee: nil, starts_at: nil, doors_open_at: nil, skills: [], volunteers: [])
    expect(event.photos).not_to be_attached
  end

  it "refuses the whole write, and names every bad attribute" do
    result = leaving_the_database_as_it_is do
      edit(event, title: "Good", skill_ids: [], capcity: 1, reference: "X", created_at: "2020-01-01", kind: "party", fee: "abc",
                  closes_on: "03/04/2026", starts_at: "2026-02-30", indoors: nil, summary: ["x"], theme: "neon",
                  activities_attributes: [{ title: "Good", supplies_attributes: [{ name: "Good", quantity: 1.5 }] }])
    end

    expect(result).to be_refused_for(
      /capcity is not a field.*"capacity"/, /reference is disabled/, /created_at is not a field/, /kind .*fundraiser, open_day, training/,
      /fee must be a number/, /closes_on .*YYYY-MM-DD/, /starts_at must be a real date/, /indoors must be true or false/,
      /summary must be a single value/, /theme .*light, dark/,
      /activities_attributes\[0\].supplies_attributes\[0\].quantity must be a whole/
    )
  end

  it "refuses a number that the column would round or cannot hold" do
    expect(edit(event, fee: "1.234", capacity: 2**63)).to be_refused_for(/fee may have 2 digits after/, /capacity must be between/)
    expect(edit(event, fee: 10_000)).to be_refused_for(/fee may have 4 digits before/)
    expect(edit(event, fee: "9999.990")).to include("changes" => { "fee" => %w[1.5 9999.99] })
  end

  it "refuses a choice that this user's form does not offer" do
    attributes = { volunteer_ids: [outsider.id], team_id: front_desk.id, approved: true }

    expect(leaving_the_database_as_it_is { update("Event", id: event.id, attributes:, as: coordinator) })
      .to be_refused_for(/volunteer_ids .*choices/, /team_id .*choices: #{kitchen.id} \(Kitchen\)\./, /approved is not a field/)
    expect(update("Event", id: event.id, attributes:)).to include("updated" => match_array(attributes.keys.map(&:to_s)))
  end

  it "refuses a label that two choices share" do
    twins = Array.new(2) { create_volunteer(name: "Twin") }

    expect(edit(event, volunteer_ids: ["twin"])).to be_refused_for(/could mean several/)
    expect(edit(event, volunteer_ids: [twins.first.id])).to include("updated" => %w[volunteer_ids])
  end

  it "refuses a cut or filtered value, and takes a shorter one" do
    on_events { index { column :summary } }
    event.update!(summary: Array.new(400) { |number| "Line #{number}" }.join("\n"))
    cut = queried("Event", :summary).first

    expect(edit(event, summary: cut)).to be_refused_for(/summary .* had cut/)
    expect(edit(event, summary: "#{cut}!", door_secret: "[FILTERED]")).to be_refused_for(/had cut/, /door_secret holds \[FILTERED\]/)
    expect(edit(event, summary: event.summary.first(1500))).to include("updated" => %w[summary])
  end

  it "refuses a value that the result limit cut" do
    limits.result_bytes = 2000
    event.update!(summary: Array.new(400) { |number| "Line #{number}" }.join("\n"))

    expect(edit(event, summary: show("Event", id: event.id).dig("record", "summary"))).to be_refused_for(/had cut/)
  end

  it "writes a secret, and repeats it nowhere" do
    on_events { after_save { |saved| flash[:alert] = "Now #{saved.door_secret}" } }
    logged = []
    result = ActiveSupport::Notifications.subscribed(->(seen) { logged << seen.payload[:params] }, "start_processing.action_controller") do
      edit(event, door_secret: "open-barley")
    end

    expect(event.reload.door_secret).to eq("open-barley")
    expect(result).to include("updated" => %w[door_secret], "changes" => {}, "flash" => include("alert" => "Now [FILTERED]"))
    expect([result, logged].to_json).to include("door_secret").and exclude("barley", "sesame")
  end

  it "writes rich text, a store's key and a field outside the model's key" do
    result = edit(event, description: "<p>New <strong>words</strong></p>", theme: "dark", announce: true)

    expect(result).to include("updated" => match_array(%w[description theme]), "unconfirmed" => %w[announce],
                              "effects" => include("jobs" => %w[AnnounceEventJob]))
    expect(event.reload).to have_attributes(settings: { "theme" => "dark", "width" => 3 })
    expect(event.description.body.to_html).to eq("<p>New <strong>words</strong></p>")
    expect(edit(event, title: "Quiet", announce: false)).to include("effects" => include("jobs" => []))
  end

  it "stores an upload, whose name is only text" do
    expect(edit(event, poster: file("\xFF\x00bytes".b, "../../<b>é;$(x).txt"))).to include("updated" => %w[poster]).and exclude("altered")
    expect(event.reload.poster.download).to eq("\xFF\x00bytes".b)
    expect(event.poster.blob[:filename]).to start_with("<b>é;").or start_with("-b-é-")
    expect(edit(event, poster: { filename: "a.txt", base64: "*" }, photos: ["a.txt"]))
      .to be_refused_for(/not Base64/, /photos .* must be a file/)
  end

  it "gives an override the fields that were not named, as a browser would" do
    on_events do
      before_action(only: :update) do
        params[:event][:skill_ids] ||= []
        params[:event][:summary] = "About #{params[:event].fetch(:title)}"
      end
    end
    edit(event, capacity: 2)

    expect(event.reload).to have_attributes(summary: "About Open day", skills: match_array(skills))
  end

  it "does not undo what another writer changed after the form was drawn" do
    on_events { before_action(only: :update) { Event.update_all(title: "Theirs") } }

    expect(edit(event, capacity: 2)).to include("changes" => { "capacity" => [nil, 2] })
    expect(event.reload.title).to eq("Theirs")
  end

  it "draws the form once" do
    drawn = []
    on_events { form { |f| f.inputs(:title, :team).tap { drawn << params[:action] } } }
    edit(event, title: "Once")
    edit(event, title: "")
    create("Event", attributes: { title: "Once", team_id: kitchen.id })

    expect(drawn).to eq(%w[edit edit new])
  end

  it "is not bound by the years that date parts offer" do
    expect(edit(event, starts_at: "2050-01-01T00:00:00Z")).to include("updated" => %w[starts_at])
    expect(event.reload.starts_at).to eq(Time.utc(2050))
  end

  it "takes JSON and text back as they were read" do
    register_on(Event, as: "Gala") do
      actions :index, :show, :update
      permit_params :summary, :fee, :kind, :starts_at, :closes_on, settings: {}
    end
    copy = create_event
    event.update!(kind: :training, closes_on: "2030-01-02")
    names = %w[summary fee kind starts_at closes_on settings]

    update("Gala", id: copy.id, attributes: show("Gala", id: event.id)["record"].slice(*names))
    expect(copy.reload.slice(*names)).to eq(event.reload.slice(*names))
  end
end
