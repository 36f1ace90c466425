# frozen_string_literal: true

require "action_view/testing/resolvers"

RSpec.describe "describe_form" do
  let(:note) { create_post(body: "Old") }

  # Knows nothing but the description.
  def invent(form)
    values = form["attributes"].reject { |field| field["name"] == "_destroy" }.to_h do |field|
      one = field["collection"]&.last || sample_of(field["type"])
      [field["name"], field["multiple"] ? [one] : one]
    end
    values.merge(form["nested"].to_h { |group| [group["param"], group["multiple"] ? [invent(group)] : invent(group)] })
  end

  def sample_of(type)
    { "integer" => 7, "decimal" => "7.25", "boolean" => true, "date" => "2030-02-03", "datetime" => "2030-02-03T04:05:00Z",
      "time" => "04:05", "file" => file("Hello") }.fetch(type, "sample@example.com")
  end

  it "is enough to create a record of every resource that has a form" do
    volunteer
    Skill.create!(name: "Driving")
    creatable, rest = call("list_resources")["resources"].partition { |one| one["can"].include?("create") }

    expect(creatable.pluck("name")).to match_array(%w[Event Reminder Volunteer])
    creatable.pluck("name").each do |name|
      attributes = invent(describe_form(name))
      result = nil
      expect { result = create(name, attributes:) }.to change(name.constantize, :count).by(1), -> { result.inspect }
      expect(result).to include("created" => match_array(attributes.keys - %w[announce])).and exclude("not_saved", "altered")
    end
    rest.each { |one| expect(describe_form(one["name"])).to fail_with(:not_available) }
  end

  it "gives each field's name, input, type, words and choices" do
    kitchen

    expect(fields("Event")).to include(
      "title" => { "name" => "title", "as" => "string", "type" => "string", "label" => "Title",
                   "hint" => "As it appears on the poster", "required" => true },
      "team_id" => include("as" => "select", "type" => "integer", "required" => true, "collection" => [kitchen.id],
                           "options" => [{ "value" => kitchen.id, "label" => "Kitchen" }]),
      "kind" => include("type" => "enum", "collection" => %w[fundraiser open_day training], "default" => "fundraiser"),
      "starts_at" => include("as" => "datetime_select", "type" => "datetime").and(exclude("collection")),
      "skill_ids" => include("as" => "check_boxes", "multiple" => true).and(exclude("collection")),
      "indoors" => include("type" => "boolean", "required" => false, "default" => true),
      "announce" => include("type" => "boolean", "label" => "Announce it to volunteers"),
      "description" => include("as" => "rich_text_area"), "poster" => include("type" => "file")
    )
  end

  it "leaves out what is hidden, disabled, or only permitted" do
    expect(fields("Event").keys).to include("reference").and exclude("source", "created_at")
    expect(fields("Event", id: create_event.id).keys).to include("title").and exclude("reference")
  end

  it "is this user's form" do
    [kitchen, front_desk]

    expect(fields("Event")).to include("approved", "team_id" => include("collection" => [front_desk.id, kitchen.id]))
    expect(fields("Event", as: coordinator)).to exclude("approved").and include("team_id" => include("collection" => [kitchen.id]))
    expect(describe_form("Event", as: viewer)).to fail_with(:not_authorized)
  end

  it "describes children to any depth, with the ids of the saved ones" do
    event = create_event(activities_attributes: [{ title: "Tour", supplies_attributes: [{ name: "Hats" }] }])
    activities = describe_form("Event", id: event.id)["nested"].find { |group| group["name"] == "activities" }

    expect(activities).to include("param" => "activities_attributes", "multiple" => true, "nested" => [include("name" => "supplies")])
    expect(activities["attributes"].pluck("name")).to eq(%w[title minutes position _destroy])
    expect(activities["records"]).to match([include("id" => Activity.sole.id, "title" => "Tour",
                                                    "supplies_attributes" => [include("id" => Supply.sole.id)])])
  end

  it "names a secret, and never gives its value, even in a hint" do
    on_events { form { |f| f.inputs { f.input :door_secret, hint: "Now #{f.object.door_secret}" } } }
    result = describe_form("Event", id: create_event(door_secret: "sesame-1234").id)

    expect(result["attributes"]).to match([include("name" => "door_secret", "hint" => "Now [FILTERED]")])
    expect(result.to_json).to exclude("sesame")
  end

  it "takes the first record that can be edited, when edit has no id" do
    own, = [create_event, create_event(team: front_desk)]

    expect(describe_form("Event", action: " Edit", as: coordinator)).to include("action" => "edit", "id" => own.id)
    expect(describe_form("Reminder", action: "edit")).to fail_with(:not_found)
    expect(describe_form("Event", action: "new", id: own.id)).to fail_with(:invalid_arguments)
  end

  it "follows conditions on the record, and reads raw tags" do
    on_notes do
      permit_params :title, :body, :editor_note, :private_note
      form do |f|
        f.inputs { f.input :title unless f.object.published? }
        f.text_area :body
        text_node text_field_tag("post[editor_note]", nil, required: true)
        fieldset(disabled: true) { text_field_tag("post[private_note]") }
      end
    end

    expect(fields("Note", id: note.id)).to match("title" => anything, "body" => include("as" => "text", "current" => "Old"),
                                                 "editor_note" => include("required" => true))
    expect(fields("Note", id: create_post(published: true).id)).to exclude("title")
  end

  it "reads a partial" do
    on_notes do
      permit_params :title, :body
      form partial: "admin/volunteers/note_form"
    end
    resolver = ActionView::FixtureResolver.new("admin/volunteers/_note_form.html.erb" => <<~ERB)
      <%= form_with(url: "/search", method: :get) { |f| f.text_field :words } %>
      <%= semantic_form_for(resource, url: collection_path) { |f| f.inputs :body } %>
    ERB
    AdminChanges.settle
    Admin::NotesController.prepend_view_path(resolver)

    expect(fields("Note").keys).to eq(%w[body])
  end

  it "reads a bare f.inputs, less what is not permitted" do
    expect(fields("Volunteer").keys).to match_array(%w[team_id name email status hours passport_number])
  end

  it "has nothing to describe where the form is sent to another action" do
    on_notes do
      permit_params :title
      collection_action(:review, method: :post) { head :ok }
      form(url: "/admin/notes/review") { |f| f.inputs :title }
    end

    expect(describe_form("Note")).to fail_with(:not_available, /not sent to its create/)
  end

  describe "choices" do
    before { Skill.insert_all!(Array.new(1001) { |number| { name: "Skill #{number}" } }) }

    it "loads only the start of a long list, and says that it is cut" do
      field = nil
      reads = statements_during { field = fields("Event")["skill_ids"] }.select { |one| one[:sql].include?('FROM "skills"') }

      expect(field).to include("truncated" => true, "collection" => have_attributes(size: 25))
      expect(reads.pluck(:sql)).to all(include("LIMIT"))
    end

    it "leaves the browser's list whole" do
      Skill.create!(name: "Beyond")
      fields("Event")
      sign_in(admin)
      get "/admin/events/new"

      expect(response.body).to include("Beyond")
    end
  end

  it "leaves out choices that cannot be worked out, or are fetched" do
    on_events do
      form do |f|
        f.inputs do
          f.input :sponsor
          f.input :team, collection: [["Kitchen", 1]], input_html: { data: { ajax_url: "/teams" } }
        end
      end
    end

    expect(fields("Event")).to match("sponsor_id" => exclude("collection"), "team_id" => exclude("collection"))
    expect(reported_errors).to match([be_a(Formtastic::PolymorphicInputWithoutCollectionError)])
  end

  it "answers a read token, which is offered neither it nor a tool that writes" do
    token = token_for(admin, scopes: %w[read])

    expect(tools(token:).keys & Client::WRITING_TOOLS).to be_empty
    expect(tools.keys).to include(*Client::WRITING_TOOLS)
    expect(describe_form("Event", token:)).to include("source" => "form")
    expect(describe_resource("Event", token:)["tools"]).to include("query").and exclude("describe_form", "create")
    expect(create("Reminder", attributes: { body: "No" }, token:)).to be_an_unknown_tool
    expect(Reminder.count).to eq(0)
  end
end
