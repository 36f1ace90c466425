# frozen_string_literal: true

RSpec.describe "The outcome of a write" do
  let!(:note) { create_post }

  def notes(&more)
    on_notes do
      mcp destroy: true
      permit_params :title, :body
      form { |f| f.inputs :title, :body }
      instance_exec(&more) if more
    end
  end

  def every_write(**options)
    [create("Note", attributes: { title: "New" }, **options), update("Note", id: note.id, attributes: { title: "New" }, **options),
     destroy("Note", id: note.id, **options)]
  end

  def model_callback(kind, &body)
    Post.set_callback(kind, :before, body)
    undo << -> { Post.skip_callback(kind, :before, body) }
  end

  it "runs the resource's callbacks, and reads the record back" do
    ran = []
    notes do
      %i[after_build before_create before_save after_update before_destroy].each { |name| send(name) { ran << [params[:action], name] } }
      before_save { |post| post.editor_note = current_admin_user.email }
    end
    created, updated, destroyed = every_write

    expect(created).to include("id" => Post.sole.id, "created" => %w[title], "url" => end_with("/admin/notes/#{Post.sole.id}"),
                               "record" => include("editor_note" => admin.email), "version" => show("Note", id: Post.sole.id)["version"])
    expect(updated["changes"]).to include("title" => %w[News New], "editor_note" => [nil, admin.email])
    expect(destroyed).to include("id" => note.id, "effects" => include("records" => [include("change" => "deleted")]))
    expect(ran).to eq([["new", :after_build], ["create", :after_build], ["create", :before_create], ["create", :before_save],
                       ["update", :before_save], ["update", :after_update], ["destroy", :before_destroy]])
  end

  it "is not success when an override refuses by redirect" do
    notes { controller { %i[create update destroy].each { |name| define_method(name) { redirect_to collection_path, notice: "Done!" } } } }

    expect(leaving_the_database_as_it_is { every_write }).to all(fail_with(:refused).and(include("flash" => { "notice" => "Done!" })))
  end

  it "is not success when a model's callback aborts" do
    notes
    %i[save destroy].each { |kind| model_callback(kind) { throw :abort } }

    expect(leaving_the_database_as_it_is { every_write }).to all(fail_with(:refused))
    expect(reported_errors).to all(be_a(NoMethodError))
  end

  it "is not success when an exception is swallowed" do
    notes do
      controller do
        %i[create update destroy].each do |name|
          define_method(name) do
            Post.transaction { super().then { raise "Late" } }
          rescue RuntimeError
            nil
          end
        end
      end
    end

    expect(leaving_the_database_as_it_is { every_write }).to all(fail_with(:refused))
  end

  it "is not success when the app rolls it back afterwards" do
    notes
    configure(around_call: ->(*, &call) { Post.transaction { call.call.then { raise ActiveRecord::Rollback } } })

    expect(leaving_the_database_as_it_is { every_write }).to all(fail_with(:refused, /rolled/))
  end

  it "says what had happened when an exception follows the save" do
    notes { after_create { raise "Secret words" } }

    expect(create("Note", attributes: { title: "New" })).to fail_with(:failed).and include("effects" => include("writes" => 1))
    expect(response.body).to exclude("Secret words")
    expect(reported_errors.map(&:message)).to eq(["Secret words"])
  end

  it "is still success when the record's page then fails" do
    notes { show { raise "Broken page" } }
    on_notes do
      index(download_links: false) { id_column }
      before_save { |post| post.published = true }
    end

    expect(edit(note, "Note", title: "New")).to include("updated" => %w[title], "record" => { "id" => note.id }, "note" => /only its id/)
    expect(reported_errors).to be_present
  end

  it "has every change that the pages show, and none that they do not" do
    notes do
      index(download_links: false) { id_column }
      show { attributes_table_for(resource) { row :editor_note } }
      before_save { |post| post.assign_attributes(editor_note: "Seen", private_note: "Unseen") }
    end

    expect(edit(note, "Note", title: "New")).to include("changes" => { "title" => %w[News New], "editor_note" => [nil, "Seen"] })
    expect(response.body).to exclude("Unseen")
  end

  it "names what the app left out or altered" do
    notes { before_save { |post| post.assign_attributes(title: post.title.upcase, body: post.body_was) } }

    expect(edit(note, "Note", title: "New", body: "New"))
      .to include("updated" => %w[title], "altered" => %w[title], "not_saved" => %w[body], "note" => /Only part of this was saved/)
    expect(create("Note", attributes: { title: "NEW", body: "New" })).to include("created" => %w[title], "not_saved" => %w[body])
    expect(edit(note, "Note", body: "New")).to fail_with(:refused).and include("details" => ["body is as it was."])
  end

  it "gives a duplicate as a conflict" do
    expect(edit(volunteer, email: outsider.email)).to fail_with(:conflict)
  end

  %i[create update destroy new edit].each do |permission|
    it "asks the adapter for :#{permission}, even where an override would not" do
      notes { controller { def destroy = Post.delete(params[:id]).then { head :ok } } }
      change_namespace(authorization_adapter: adapter { |action, _ = nil| action != permission })
      refused = { create: 0, new: 0, update: 1, edit: 1, destroy: 2 }.fetch(permission)

      expect(every_write.pluck("code")).to eq(Array.new(3) { |index| "not_authorized" if index == refused })
      expect([Post.where.not(id: note).count, Post.exists?(note.id)]).to eq([refused.zero? ? 0 : 1, refused == 2])
    end
  end

  it "tells a user who is turned away nothing else" do
    notes

    expect(leaving_the_database_as_it_is { every_write(as: departed) }).to all(fail_with(:not_authorized))
    expect(destroy("Skill", id: 1, as: departed)).to fail_with(:not_authorized)
  end

  it "reads a record out of scope as one that does not exist" do
    theirs, mine = [viewer, admin].map { |user| user.reminders.create!(body: "Ring") }
    refusal = edit(theirs, body: "Mine")
    theirs.destroy

    expect(refusal).to fail_with(:not_found).and eq(edit(theirs, body: "Mine"))
    expect(edit(mine, body: "Mine")).to include("updated" => %w[body])
  end

  it "writes under a parent, whose slug it finds" do
    register_on(Shift, as: "Slot") do
      mcp destroy: true
      belongs_to :team, finder: :find_by_slug!
      permit_params :title, :starts_at
      controller { defaults collection_name: :shifts }
      form { |f| f.inputs(:title) + f.input(:starts_at, as: :datetime_picker) }
    end
    attributes = { title: "Lunch", starts_at: "2030-01-07T13:00:00+01:00" }

    expect(create("Slot", attributes:)).to fail_with(:invalid_arguments, /parent_id/)
    expect(create("Slot", attributes:, parent_id: kitchen.id)).to include("url" => %r{/teams/kitchen/slots/})
    expect(update("Slot", id: Shift.sole.id, attributes: { title: "Tea" }, parent_id: front_desk.id)).to fail_with(:not_found)
    expect(edit(Shift.sole, "Slot", title: "Tea")).to include("updated" => %w[title])
    expect(Shift.sole).to have_attributes(team: kitchen, title: "Tea", starts_at: Time.utc(2030, 1, 7, 12))
    expect(destroy("Slot", id: Shift.sole.id, parent_id: kitchen.id)).to include("effects" => include("writes" => 1))
  end

  describe "with a version" do
    before { notes }

    it "refuses once the record has changed, however it was changed" do
      stale = show("Note", id: note.id)["version"]
      note.update_column(:private_note, "")

      leaving_the_database_as_it_is do
        expect(update("Note", id: note.id, attributes: { title: "New" }, version: stale)).to fail_with(:conflict)
        expect(destroy("Note", id: note.id, version: stale)).to fail_with(:conflict)
      end
      updated = update("Note", id: note.id, attributes: { title: "New" }, version: show("Note", id: note.id)["version"])
      expect(destroy("Note", id: note.id, version: updated["version"])).to exclude("code")
      expect(Post.count).to eq(0)
    end

    it "checks it just before the body" do
      version = show("Note", id: note.id)["version"]
      on_notes { before_action(only: :update) { Post.update_all(body: "Theirs") } }

      expect(update("Note", id: note.id, attributes: { title: "New" }, version:)).to fail_with(:conflict)
    end
  end

  describe "of destroy" do
    it "needs destroy: true" do
      expect(destroy("Volunteer", id: volunteer.id)).to fail_with(:not_available, /destroy: true/)
      expect(show("Volunteer", id: volunteer.id)["tools"]).to include("update").and exclude("destroy")
      expect(destroy("Event", id: create_event.id)).to exclude("code")
      expect([Volunteer.count, Event.count]).to eq([1, 0])
    end

    it "says when the row is only marked as deleted" do
      notes do
        controller do
          def scoped_collection = Post.unpublished

          def destroy_resource(post) = post.update!(published: true)
        end
      end

      expect(destroy("Note", id: note.id)).to include("kept" => true, "note" => /kept the row/).and exclude("code")
    end
  end

  describe "of add_comment" do
    it "is ActiveAdmin's own comment, by this user" do
      result = add_comment("Volunteer", id: volunteer.id, body: " <b>Keen</b>\n")

      expect(ActiveAdmin::Comment.sole).to have_attributes(id: result["id"], resource: volunteer, author: admin, namespace: "admin")
      expect(show("Volunteer", id: volunteer.id)["comments"]).to match([include("body" => " <b>Keen</b>\n")])
    end

    it "needs a record that the user can read, comments that are on, and the right to comment" do
      reminder = viewer.reminders.create!(body: "Ring")

      expect(add_comment("Reminder", id: reminder.id, body: "Hi")).to fail_with(:not_found)
      expect(add_comment("Volunteer", id: volunteer.id, body: "Hi", as: coordinator)).to fail_with(:not_authorized)
      expect(add_comment("Recruiting::Applicant", id: volunteer.id, body: "Hi")).to fail_with(:not_available)
      expect(add_comment("Volunteer", id: volunteer.id, body: " ")).to fail_with(:invalid_arguments)
      expect(ActiveAdmin::Comment.count).to eq(0)
    end
  end

  it "names its resource" do
    notes
    expect([describe_form("notes"), *every_write]).to all(include("resource" => "Note"))
  end

  it "is cut, and not failed, when it is too large" do
    notes
    limits.result_bytes = 2000

    expect(edit(note, "Note", body: "x" * 9000)).to include("updated" => %w[body], "truncated" => be_present).and exclude("code")
    expect(JSON.parse(response.body).dig("result", "content", 0, "text").bytesize).to be <= 2000
    expect(note.reload.body.size).to eq(9000)
  end

  it "is a conflict when a lock_version moves after the version was checked" do
    stub_const("Locked", Class.new(ApplicationRecord) { self.table_name = "volunteers" }).locking_column = :hours
    register_on(Locked) do
      permit_params :name
      form { |f| f.inputs :name }
      before_save { |record| Locked.update_all(status_reason: "Theirs") if record.name == "Late" }
    end
    rename = ->(name) { update("Locked", id: volunteer.id, attributes: { name: }, version: show("Locked", id: volunteer.id)["version"]) }

    expect([rename.call("Early"), rename.call("Late"), volunteer.reload.name]).to match([exclude("code"), fail_with(:conflict), "Early"])
  end

  it "has a version that cannot be worked out without the app's secret" do
    expect { allow(Rails.application).to receive(:key_generator).and_return(ActiveSupport::KeyGenerator.new("other", iterations: 1)) }
      .to(change { show("Post", id: note.id).fetch("version") })
  end
end
