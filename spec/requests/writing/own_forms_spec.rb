# frozen_string_literal: true

RSpec.describe "Writing through forms of the app's own making" do
  let(:note) { create_post(title: "open day", body: "One\r\ntwo") }
  let(:event) { create_event(door_secret: "sesame", settings: { "a" => "1" }) }

  def notes(&more)
    on_notes do
      permit_params :title, :body, :published
      form { |f| f.inputs(:title, :body) + f.actions }
      instance_exec(&more) if more
    end
  end

  it "does not take a refused change of letter case for the app's own spelling" do
    notes { before_save { |post| post.title = post.title.downcase } }
    expect(edit(note, "Note", title: "Open Day")).to include("altered" => %w[title])

    on_notes { controller { def update = redirect_to(collection_path) } }
    expect(edit(note, "Note", title: "Open Day")).to fail_with(:refused)
  end

  it "carries back text with a browser's line ends, and the button" do
    notes do
      controller do
        def update = resource.update!(title: params[:commit], body: params[:post][:body]).then { head :ok }
      end
    end
    edit(note, "Note", title: "New")

    expect(note.reload).to have_attributes(title: "Update Post", body: "One\r\ntwo")
  end

  it "does not take a button_to for the form" do
    notes do
      form do |f|
        f.inputs :title
      end
      controller do
        def render_to_body(*)
          helpers.button_to("Delete", resource_path, method: :delete) + helpers.button_to("Touch", resource_path, method: :patch) +
            super.html_safe
        end
      end
    end

    expect(edit(note, "Note", published: true)).to be_refused_for(/published is not a field/)
    expect(fields("Note", id: note.id).keys).to eq(%w[title])
  end

  it "sends a blank hidden input that resets a value" do
    notes { form { |f| f.inputs(:title) + f.input(:body, as: :hidden, input_html: { value: "" }) } }

    expect(edit(note, "Note", title: "New")["changes"]).to include("body" => ["One\r\ntwo", ""])
  end

  it "binds a select whose data only looks remote" do
    notes { form { |f| f.input :title, as: :select, collection: %w[A B], input_html: { data: { resource: "note", tags: false } } } }

    expect(edit(note, "Note", title: "C")).to be_refused_for(/choices: A, B/)
  end

  it "keeps the files that hidden inputs hold, and sees one that is added" do
    on_events do
      form do |f|
        f.object.photos.each { |photo| f.hidden_field :photos, multiple: true, value: photo.signed_id }
        f.file_field :photos, multiple: true, include_hidden: false
      end
    end
    %w[a b c].each { |name| expect(edit(event, photos: [file(name, name)])).to include("updated" => %w[photos]).and exclude("note") }

    expect(event.reload.photos.map(&:download)).to match_array(%w[a b c])
  end

  it "keeps a default that lies past the cut of a long list" do
    Team.insert_all!(Array.new(1100) { |number| { name: "Team #{number}", slug: "team-#{number}" } })
    last = Team.order(:id).last
    on_events do
      after_build { |built| built.team ||= last }
      form { |f| f.inputs(:title) + f.input(:team, include_blank: false) }
    end
    create("Event", attributes: { title: "New" })

    expect(Event.sole.team).to eq(last)
  end

  it "leaves join rows as they are, even two for one record" do
    on_volunteers do
      permit_params :name, skill_ids: []
      form { |f| f.inputs(:name) + f.input(:skills, as: :check_boxes) }
    end
    volunteer.skills << ([Skill.create!(name: "Driving")] * 2)

    expect { edit(volunteer, name: "New") }.not_to(change { Certification.ids.sort })
    expect(volunteer.reload.name).to eq("New")
  end

  it "describes and sends the rows that a new form starts with" do
    on_events do
      form do |f|
        f.object.activities.build([{ title: "Welcome", minutes: 10 }, {}])
        f.inputs :title, :team
        f.has_many(:activities) { |activity| activity.input(:title) + activity.input(:minutes) }
      end
    end
    create("Event", attributes: { title: "New", team_id: kitchen.id, activities_attributes: [{ title: "Quiz" }] })

    expect(Activity.order(:id).pluck(:title, :minutes)).to eq([["Welcome", 10], ["Quiz", nil]])
    expect(describe_form("Event").dig("nested", 0, "starts_with")).to match([{ "attributes" => include(include("default" => "Welcome")) }])
  end

  it "sees a new child that its association's scope leaves out" do
    stub_const("Gala", Class.new(Event) do
      has_many :talks, -> { where(minutes: 1..) }, class_name: "Activity", foreign_key: :event_id, inverse_of: :event
      accepts_nested_attributes_for :talks
    end)
    register_on(Gala) do
      permit_params talks_attributes: %i[id title]
      form { |f| f.has_many(:talks) { |talk| talk.input :title } }
    end

    expect(edit(event, "Gala", talks_attributes: [{ title: "Short" }])).to include("updated" => %w[talks_attributes])
  end

  it "follows a record whose key is edited" do
    notes do
      permit_params :id
      form { |f| f.input :id }
    end

    expect(edit(note, "Note", id: note.id + 100)).to include("id" => Post.sole.id, "updated" => %w[id])
  end

  it "refuses JSON that would be stored as text, and tells 1 from \"1\" in it" do
    on_events do
      permit_params :settings
      form { |f| f.input :settings, as: :text, input_html: { value: f.object.settings.to_json } }
    end

    expect(edit(event, settings: { a: "1" })).to include("updated" => [])
    expect(edit(event, settings: { a: 1 })).to be_refused_for(/settings would be stored as a string/)
    expect(event.reload.settings).to eq("a" => "1")
  end

  it "reads back the fields of a JSON column" do
    stub_const("Settings", Struct.new(:a))
    on_events do
      permit_params settings: %i[a]
      form { |f| f.inputs(:a, for: [:settings, Settings.new(f.object.settings["a"])]) }
      before_save { |saved| saved.restore_attributes if saved.settings["a"] == "3" }
    end

    expect(edit(event, settings: { a: "2" })).to include("updated" => %w[settings])
    expect(edit(event, settings: { a: "3" })).to fail_with(:refused)
    expect(event.reload.settings).to eq("a" => "2")
  end

  it "says when the app keeps only some of a JSON column's fields" do
    stub_const("Settings", Struct.new(:a, :b))
    on_events do
      permit_params settings: %i[a b]
      form { |f| f.inputs(:a, :b, for: [:settings, Settings.new(*f.object.settings.values_at("a", "b"))]) }
      before_save { |saved| saved.settings["a"] = "1" }
    end

    expect(edit(event, settings: { a: "2", b: "2" })).to include("altered" => %w[settings])
    expect(event.reload.settings).to eq("a" => "1", "b" => "2")
    expect(edit(event, settings: { b: "3" })).to include("updated" => %w[settings]).and exclude("altered")
  end

  it "says that it cannot confirm a field when nothing was seen to happen" do
    on_events { form { |f| f.inputs(:title) + text_node(check_box_tag(:quiet)) } }

    expect(edit(event, quiet: true)).to include("unconfirmed" => %w[quiet], "note" => /cannot be confirmed/)
  end

  it "answers a right and a wrong guess at a secret alike, where the app keeps it" do
    guesses = -> { %w[sesame barley].map { |guess| edit(event, door_secret: guess).except("call") } }
    on_events { before_save(&:restore_attributes) }
    expect(guesses.call.uniq).to match([include("unconfirmed" => %w[door_secret])])

    on_events { controller { def update = redirect_to(collection_path) } }
    expect(guesses.call.uniq).to match([fail_with(:refused)])
  end

  it "does not set an admin user's password by way of another record" do
    stub_const("Profile", Class.new(Reminder) do
      belongs_to :admin_user, autosave: true
      delegate :password, :password=, to: :admin_user
    end)
    register_on(Profile) do
      permit_params :body, :password
      form { |f| f.inputs :body, :password }
    end
    profile = Profile.create!(admin_user: viewer, body: "Old")

    expect(edit(profile, body: "New", password: "mine-now")).to be_refused_for(/admin user's password/)
    expect([profile.reload.body, viewer.reload.valid_password?("password")]).to eq(["Old", true])

    register_on(AdminUser) { mcp writable: %i[password] }
    expect(edit(profile, password: "mine-now")).to include("unconfirmed" => %w[password])
    expect(viewer.reload).to be_valid_password("mine-now")
  end
end
