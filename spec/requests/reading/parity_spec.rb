# frozen_string_literal: true

# Each stored text, number and time is unique, so that it can be looked for on the pages.
RSpec.describe "What the tools give, against what the pages give" do
  resources = {
    "Volunteer" => [Volunteer, "/admin/volunteers"], "Team" => [Team, "/admin/teams"],
    "Shift" => [Shift, "/admin/teams/kitchen/shifts", "/admin/teams/front-desk/shifts"],
    "VolunteerWarning" => [VolunteerWarning, "/admin/volunteer_warnings"], "Reminder" => [Reminder, "/admin/reminders"],
    "Post" => [Post, "/admin/posts"], "Appeal" => [Appeal, "/admin/appeals"], "Skill" => [Skill, "/admin/skills"],
    "Donation" => [Donation, "/admin/donations"], "Event" => [Event, "/admin/events"],
    "Recruiting::Applicant" => [Volunteer, "/recruiting/applicants"]
  }

  let(:serial) { 2101.step }
  let(:secrets) { %w[passport_number medical_notes portal_token bank_account door_secret] }
  let(:tours) { resources.transform_values { |_, *paths| PageTour.new(self, paths) } }

  def unique_values(model)
    model.attribute_types.except("id", "type", "slug", "severity", "status", "kind", "sponsor_type").filter_map do |name, type|
      next if name.end_with?("_id")

      number = serial.next
      value = { string: "mark#{number}", text: "mark#{number}", integer: number, decimal: number, json: { "note" => "mark#{number}" },
                date: Date.new(number), datetime: Time.utc(number, 6) }[type.type]
      [name, value] if value
    end.to_h
  end

  def mark(model, **attributes) = model.create!(unique_values(model).merge(attributes.stringify_keys))

  before do
    [kitchen, front_desk].each do |team|
      people = %i[active pending].map { |status| mark(Volunteer, team:, status:, skills: [mark(Skill)]) }
      people.first.update_column(:mentor_id, Volunteer.first.id)
      mark(VolunteerWarning, volunteer: people.first, issued_by: admin, severity: "low")
      [Shift, Donation, Post, Appeal, Event].each { |model| mark(model, team:) }
    end
    mark(Post, published: true)
    [admin, coordinator, viewer].each { |admin_user| mark(Reminder, admin_user:) }
  end

  # Every record that query and show give, with all that they can include.
  def readings(name, token)
    described = describe_resource(name, token:)
    parents = described["parent"] ? Team.ids : [nil]
    queries = parents.product([nil, *described["scopes"]]).map do |parent_id, scope|
      query(name, token:, parent_id:, scope:, include: described["associations"])
    end
    [queries, described]
  end

  def expect_on_pages(name, given)
    model = model_of(name)
    record = model.find(given["id"])
    text = tours[name].text_for(record)
    given.slice(*model.attribute_names).except("id").compact.each do |attribute, value|
      unique = value.to_s[/mark\d{4}|\A2[1-9]\d\d/] unless attribute.end_with?("_id")
      expect(text.downcase).to include(unique || attribute.humanize.downcase), "#{name} gave #{attribute}: #{value}"
    end
  end

  define_method(:model_of) { |name| resources.fetch(name).first }

  def expect_reachable(name, record, results)
    given = results.flat_map { |result| result["records"] || [result["record"]].compact }.select { |one| one["id"] == record.id }
    labels = given.flat_map { |one| one.keys + one["display"].to_h.keys }.map { |key| key.humanize.downcase }
    tours[name].cells(record).reject { |label, _| secrets.include?(label.parameterize.underscore) }.each do |label, text|
      unique = text[/mark\d{4}|(?<!#)\b2[1-9]\d\d\b/]
      expect(unique ? given.to_json : labels).to include(unique || label.downcase), "#{name} left out #{label}: #{text}"
    end
  end

  it "covers every resource" do
    expect(call("list_resources")["resources"].pluck("name")).to match_array(resources.keys)
  end

  %i[admin coordinator viewer departed].each do |role|
    it "is the same for a user whose role is #{role}" do
      token = token_for(public_send(role))
      sign_in(public_send(role))
      everything = resources.flat_map do |name, (model, *)|
        queries, described = readings(name, token)
        shows = model.all.index_with { |record| show(name, id: record.id, text: true, include: described["associations"], token:) }
        rows = queries.flat_map { |result| result["records"].to_a }

        expect(rows.map { |row| row["id"].to_s }.uniq).to match_array(tours[name].listed_ids)
        expect(shows.select { |_, result| result["record"] }.keys).to eq(model.select { |record| tours[name].show_page(record) })
        (rows + shows.values.pluck("record").compact).each { |given| expect_on_pages(name, given) }
        # Appeal's only: withholds more on purpose.
        model.find_each { |record| expect_reachable(name, record, queries + shows.values) } unless name == "Appeal"
        groups = described["sortable"].to_a.map { |attribute| aggregate(name, group_by: [attribute], token:) }
        [described, queries, shows.values, groups]
      end

      on_pages = resources.flat_map { |name, (model, *)| model.all.map { |record| tours[name].text_for(record) } }.join(" ")
      marks = everything.to_json.scan(/mark\d{4}/).uniq
      stored_secrets = [Volunteer, Donation].flat_map { |model| model.all.flat_map { |record| record.attributes.values_at(*secrets) } }
      expect(marks - on_pages.scan(/mark\d{4}/)).to be_empty
      expect(marks & stored_secrets).to be_empty
      expect(marks.size).to role == :departed ? be_zero : be > 20
    end
  end
end
