# frozen_string_literal: true

require_relative "chromium"

RSpec.describe "A write, against the same change in Chromium", :process do
  include_context "with Chromium"

  before(:context) { skip "The dummy app has no scripts for ActiveAdmin 4" unless active_admin3? }

  let(:callbacks) { [] }
  let(:poster) { Rails.root.join("tmp/poster.txt").tap { |path| path.write("Come along") } }

  before do
    ran = callbacks
    on_events do
      %i[after_build before_create after_create before_update after_update before_save after_save].each do |name|
        send(name) { ran << [params[:action], name] }
      end
    end
    %w[Driving Cooking].each { |name| Skill.create!(name:) }
    %w[Finch Heron].each { |name| create_volunteer(name:) }
    page.visit "/admin/login"
    log_in admin
  end

  # What a change to the block's event leaves, without what tells one event from another.
  def outcome
    callbacks.clear
    clear_enqueued_jobs
    event = Event.find(yield)
    { callbacks: callbacks.dup, jobs: enqueued_jobs.map { |job| [job[:job], job[:args].grep(String)] }, event: row(event),
      venue: row(event.venue), skills: event.skill_ids.sort, volunteers: event.volunteer_ids.sort,
      description: event.description.to_s,
      files: [event.poster, *event.photos].map { |one| [one.filename.to_s, one.content_type, one.download] },
      activities: event.activities.map { |activity| [row(activity), activity.supplies.map { |supply| row(supply) }] } }
  end

  def row(record) = record&.attributes&.except("id", "event_id", "activity_id", "created_at", "updated_at")

  def pick(field, *parts) = parts.each.with_index(1) { |part, number| page.select(part, from: "event_#{field}_#{number}i") if part }

  def add(link, within: page, **values)
    within.click_on link
    within.all("fieldset.has_many_fields").last.tap do |fields|
      values.each { |label, value| fields.fill_in(label.to_s.humanize, with: value) }
    end
  end

  def save(button)
    page.click_on button
    page.assert_text "Event was successfully"
    page.current_path[/\d+\z/]
  end

  it "creates the same" do
    in_browser = outcome do
      page.visit "/admin/events/new"
      page.select "Kitchen", from: "Team"
      { "Title" => "<b>Open</b> day", "Reference" => "EV", "Fee" => "2.50", "event_venue_attributes_name" => "Hall",
        "Closes on" => Date.new(2030, 3, 1) }.each { |label, value| page.fill_in(label, with: value) }
      pick("starts_at", "2030", "March", "4", "09", "30")
      page.uncheck "Indoors"
      ["Cooking", "Announce it to volunteers"].each { |label| page.check(label) }
      page.choose "dark"
      %w[Finch Heron].each { |name| page.select(name, from: "Volunteers") }
      page.attach_file "Poster", poster
      add("Add New Supply", within: add("Add New Activity", title: "Tour", minutes: 30), name: "Hats")
      add("Add New Activity", title: "Tea")
      save("Create Event")
    end
    by_tool = outcome do
      create("Event", attributes: {
               team_id: kitchen.id, title: "<b>Open</b> day", reference: "EV", fee: 2.5, closes_on: "2030-03-01",
               starts_at: "2030-03-04T09:30",
               indoors: false, skill_ids: %w[Cooking], announce: true, theme: "dark", volunteer_ids: Volunteer.ids,
               poster: file("Come along"),
               venue_attributes: { name: "Hall" },
               activities_attributes: [{ title: "Tour", minutes: 30, supplies_attributes: [{ name: "Hats" }] }, { title: "Tea" }]
             }).fetch("id")
    end

    expect(by_tool).to eq(in_browser).and include(jobs: [[AnnounceEventJob, ["<b>Open</b> day"]]], activities: have_attributes(size: 2))
  end

  it "updates the same" do
    # No value is nil that a browser would turn into "".
    first, second = Array.new(2) do
      create_event(reference: "EV", summary: "Text", door_secret: "sesame", starts_at: Time.utc(2030),
                   doors_open_at: "08:00", theme: "light",
                   sponsor: kitchen, skills: Skill.first(1), volunteers: Volunteer.first(1), description: "<div>Hello</div>",
                   photos: [{ io: StringIO.new("Old"), filename: "old.txt" }], venue_attributes: { name: "Hall", postcode: "N1" },
                   activities_attributes: [{ title: "Tour", position: 1 }, { title: "Talk", position: 2,
                                                                             supplies_attributes: [{ name: "Pens" }] }])
    end
    in_browser = outcome do
      page.visit "/admin/events/#{first.id}/edit"
      pick("starts_at", "2031", "May", "6", "07", "08")
      pick("doors_open_at", nil, nil, nil, "10", "15")
      page.uncheck "Driving"
      page.check "Cooking"
      page.unselect "Finch", from: "Volunteers"
      %w[Poster Photos].each { |label| page.attach_file(label, poster) }
      page.fill_in "event_activities_attributes_0_minutes", with: 45
      page.check "event_activities_attributes_1_supplies_attributes_0__destroy"
      add("Add New Activity", title: "Tea")
      save("Update Event")
    end
    tour, talk = second.activities.to_a
    by_tool = outcome do
      edit(second, starts_at: "2031-05-06T07:08Z", doors_open_at: "10:15", skill_ids: %w[Cooking], volunteer_ids: [],
                   poster: file("Come along"), photos: [file("Come along")],
                   activities_attributes: [{ id: tour.id, minutes: 45 }, { title: "Tea" },
                                           { id: talk.id, supplies_attributes: [{ id: talk.supplies.sole.id,
                                                                                  _destroy: true }] }]).fetch("id")
    end

    expect(by_tool).to eq(in_browser).and include(volunteers: [], callbacks: include(["update", :after_update]))
  end
end
