# frozen_string_literal: true

RSpec.describe "What decides which attributes can be written" do
  let!(:note) { create_post(body: "Old") }

  def retitle(**more) = edit(note, "Note", title: "New", **more)

  it "needs both the form and the permitted params" do
    on_notes do
      permit_params :title, :editor_note
      form { |f| f.inputs :title, :body }
    end

    expect(leaving_the_database_as_it_is { retitle(body: "New", editor_note: "New") })
      .to be_refused_for(/body is not permitted/, /editor_note is not a field/)
    expect(fields("Note").keys).to eq(%w[title])
    expect(retitle(body: "Old")).to include("updated" => %w[title])
  end

  it "asks the permitted params of the action that saves, even where Rails raises on others" do
    on_notes do
      permit_params { params[:action] == "create" ? %i[title body] : %i[title] }
      form { |f| f.inputs :title, :body }
    end
    allow(ActionController::Parameters).to receive(:action_on_unpermitted_parameters).and_return(:raise)

    expect([fields("Note").keys, fields("Note", id: note.id).keys]).to eq([%w[title body], %w[title]])
  end

  it "refuses a param that a callback takes out before the save" do
    on_notes do
      permit_params :title, :published
      before_action(only: :update) { params[:post].delete(:published) }
    end

    expect(leaving_the_database_as_it_is { retitle(published: true) }).to be_refused_for(/published is not permitted/)
    expect(retitle).to include("updated" => %w[title])
  end

  it "lets writable: lift the form's checks, but not the permitted params'" do
    on_notes do
      mcp writable: %i[editor_note body private_note title team]
      permit_params :title, :body, :editor_note, :team_id
      form do |f|
        f.inputs do
          f.input :title, as: :select, collection: %w[News]
          f.input :body, input_html: { disabled: true }
          f.input :team_id, as: :hidden
        end
      end
    end

    expect(fields("Note").keys).to match_array(%w[title body team_id editor_note])
    expect(retitle(private_note: "New")).to be_refused_for(/private_note/)
    retitle(body: "New", editor_note: "New", team_id: kitchen.id)
    expect(note.reload).to have_attributes(title: "New", body: "New", editor_note: "New", team: kitchen)
  end

  { "no form route" => proc { actions :index, :show, :create, :update }, "no page at all" => proc { actions :create, :update },
    "a form without inputs" => proc { form { |f| f.actions { f.action :submit } } } }.each do |situation, setup|
    it "goes by the permitted params with #{situation}" do
      on_notes do
        instance_exec(&setup)
        permit_params :title, :published
        controller { def smart_resource_url = "/admin" }
      end

      expect(describe_form("Note")).to include("source" => "permit_params", "attributes" => [
                                                 include("name" => "title", "required" => true),
                                                 include("name" => "published", "type" => "boolean")
                                               ])
      expect(retitle(body: "New")).to be_refused_for(/body is not a field/)
      expect(retitle(published: "true")).to include("updated" => %w[title published])
      expect(create("Note", attributes: { title: "Made" })).to include("created" => %w[title])
      expect(Post.order(:id).pluck(:title, :body, :published)).to eq([["New", "Old", true], ["Made", nil, false]])
    end
  end

  it "finds lists, JSON, files and children among the permitted params" do
    register_on(Event, as: "Gala") do
      mcp destroy: %i[activities]
      actions :index, :show, :update
      permit_params :poster, skill_ids: [], settings: %i[width api_token], activities_attributes: %i[id title _destroy]
    end
    event = create_event(activities_attributes: [{ title: "Tour" }])
    skill = Skill.create!(name: "Driving")

    expect(edit(event, "Gala", settings: { width: 1, height: 2 })).to be_refused_for(/settings.height is not permitted/)
    result = edit(event, "Gala", poster: file("Hi"), skill_ids: [skill.id], settings: { width: 1, api_token: "hush-hush" },
                                 activities_attributes: [{ id: Activity.sole.id, _destroy: true }, { title: "Tea" }])
    expect(result).to include("changes" => include("settings" => [nil, { "width" => 1,
                                                                         "api_token" => "[FILTERED]" }])).and exclude("altered")
    expect(event.reload).to have_attributes(skills: [skill], settings: include("width" => 1), activities: [have_attributes(title: "Tea")])
    expect(event.poster.download).to eq("Hi")
    expect(edit(event, "Gala", settings: result.dig("record", "settings"))).to be_refused_for(/FILTERED/)
  end

  it "lets the form decide where an override saves without the permitted params" do
    on_notes do
      permit_params :published
      form { |f| f.inputs :title, :body }
      controller do
        def update
          resource.update!(params.require(:post).permit(:title, :body))
          redirect_to resource_path
        end
      end
    end

    expect(retitle(published: true)).to be_refused_for(/published is not a field/)
    expect(retitle(body: "New")).to include("updated" => %w[title body])
  end

  it "keeps to the permitted params where an override reaches them, however indirectly" do
    on_notes do
      permit_params :title
      form { |f| f.inputs :title, :body }
      controller do
        def create = Post.transaction { super }

        def update = save_it

        def save_it = Post.transaction { update! }
      end
    end

    expect(retitle(body: "New")).to be_refused_for(/body is not permitted/)
    expect(create("Note", attributes: { title: "New", body: "New" })).to be_refused_for(/body is not permitted/)
    expect(retitle).to include("updated" => %w[title])
  end

  { "permits nothing" => proc {}, "permits this user nothing" => proc { permit_params { [] } },
    "is read-only" => proc { permit_params(:title).then { mcp read_only: true } } }.each do |situation, setup|
    it "is not available where the resource #{situation}" do
      on_notes(&setup)

      leaving_the_database_as_it_is do
        expect([retitle, create("Note", attributes: { title: "New" }), describe_form("Note")]).to all(fail_with(:not_available))
      end
    end
  end

  it "neither writes nor gives away a value that the form masks" do
    on_notes do
      permit_params :title, :private_note, :body
      index { id_column }
      csv { column :id }
      show { attributes_table_for(resource) { row :title } }
      form { |f| f.inputs(:title, :body) + f.input(:private_note, input_html: { value: "***" }) }
    end
    note.update!(private_note: "Private")

    expect(show("Note", id: note.id)["record"]).to eq("id" => note.id, "title" => "News", "body" => "Old")
    expect([retitle, describe_form("Note", id: note.id)].to_json).to exclude("Private\"")
    expect(note.reload).to have_attributes(title: "New", private_note: "Private")
  end

  describe "for an admin user" do
    def register_users(**settings)
      register_on(AdminUser) do
        mcp(settings)
        permit_params :email, :password, :password_confirmation, :role
        form { |f| f.inputs(:email, :password, :password_confirmation) + f.input(:role, as: :select, collection: %w[viewer coordinator]) }
      end
    end

    it "writes neither the password, nor a role that the form does not offer" do
      register_users

      expect(fields("AdminUser").keys).to eq(%w[email role])
      expect(edit(viewer, email: "mine@example.com", password: "mine-now", role: "admin"))
        .to be_refused_for(/password .*writable:/, /role .*viewer, coordinator/)
      expect(edit(viewer, email: viewer.email, role: "coordinator")).to include("updated" => %w[role])
      expect(viewer.reload).to have_attributes(role: "coordinator", email: "viewer@example.com").and be_valid_password("password")
    end

    it "writes the email once a person has approved that in the admin" do
      register_users
      asked = edit(viewer, email: "mine@example.com")
      expect([asked, viewer.reload.email, approvals.sole.state]).to match([need_approval, "viewer@example.com", "pending"])

      sign_in admin
      decide(asked, "Approve")
      expect(edit(viewer, email: "mine@example.com")).to include("updated" => %w[email])
      expect(viewer.reload).to have_attributes(email: "mine@example.com").and be_valid_password("password")
    end

    it "writes the email freely where writable: names it" do
      register_users(writable: %i[email])

      expect([edit(viewer, email: "mine@example.com"), viewer.reload.email]).to match([exclude("code"), "mine@example.com"])
    end

    it "writes them where writable: names them, and the doctor warns" do
      register_users(writable: %i[password])
      result = edit(viewer, password: "mine-now", password_confirmation: "mine-now")

      expect(result).to include("updated" => [], "unconfirmed" => %w[password password_confirmation])
      expect(result.to_json).to exclude("mine-now", viewer.reload.encrypted_password)
      expect(viewer).to be_valid_password("mine-now")
      expect(edit(viewer, email: "mine@example.com")).to need_approval
      expect(internal(:Tasks)::Doctor.new(as: nil).to_s)
        .to include("AdminUser lets agents write password, with", "AdminUser: create, update,")
    end

    it "asks for the same approval through a parent" do
      stub_const("Crew", Class.new(Team) { accepts_nested_attributes_for :coordinator })
      register_on(Crew) do
        permit_params coordinator_attributes: %i[id email role]
        form { |f| f.inputs(:email, :role, for: :coordinator) }
      end
      change = ->(**attributes) { update("Crew", id: kitchen.id, attributes: { coordinator_attributes: attributes }) }
      on_every_controller { params[:id] &&= Team.find_by(slug: params[:id])&.id&.to_s || params[:id] }

      expect(change.call(email: "mine@example.com")).to need_approval
      expect(change.call(role: "viewer")).to include("updated" => %w[coordinator_attributes])
    end
  end
end
