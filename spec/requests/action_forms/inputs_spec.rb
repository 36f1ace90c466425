# frozen_string_literal: true

RSpec.describe "An action's form" do
  before { volunteer }

  it "takes only a venue that the page offers" do
    hall = Venue.create!(event: create_event, name: "Hall")
    plain_form(%(<%= select_tag :venue_id, options_from_collection_for_select(Venue.all, :id, :name) %>)) do
      resource.update!(status_reason: "At #{params[:venue_id]}")
      redirect_to resource_path
    end

    expect(leaving_the_database_as_it_is { fill_in(venue_id: 999) }).to be_refused_for(/venue_id is not one of the form's choices: .*Hall/)
    expect(fill_in(venue_id: "hall")).to be_done
    expect(volunteer.reload.status_reason).to eq("At #{hall.id}")
  end

  it "grants only a role that this user's page offers" do
    change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)
    register_on(AdminUser) do
      member_action :grant, method: %i[get put], mcp: { description: "Grant a role", form: true } do
        next resource.update!(role: params[:admin_user][:role]) && head(:ok) if request.put?

        render inline: <<~ERB
          <%= semantic_form_for resource, url: { action: :grant }, method: :put do |f| %>
            <%= f.input :role, as: :select, collection: ["coordinator", "viewer", *("admin" if current_admin_user.admin?)] %>
          <% end %>
        ERB
      end
    end
    grant = ->(role, as) { call("admin_user_grant", { id: viewer.id, attributes: { role: } }, { as: }) }

    expect(grant.call("admin", coordinator)).to be_refused_for(/role is not one of the form's choices: coordinator, viewer\./)
    expect(viewer.reload.role).to eq("viewer")
    expect([grant.call("admin", admin), viewer.reload.role]).to match([be_done, "admin"])
  end

  it "sends hidden and untouched inputs as they are drawn, with the address's query and the button" do
    form_action(<<~ERB)
      <%= form_tag url_for(step: 2) do %>
        <%= hidden_field_tag :origin, "page" %> <%= text_field_tag :note, "Hello" %> <%= text_area_tag :body %>
        <%= check_box_tag :notify, "yes", true %> <%= check_box_tag :urgent %> <%= select_tag :size, options_for_select(%w[s m]) %>
        <%= text_field_tag :fixed, "x", disabled: true %> <%= submit_tag "Send" %>
      <% end %>
    ERB
    drawn = { "origin" => "page", "note" => "Hello", "body" => "", "notify" => "yes", "size" => "s", "commit" => "Send", "step" => "2" }

    expect(probe["data"]).to eq(drawn)
    expect(sent(note: nil, notify: false, urgent: true, size: "M"))
      .to eq(drawn.except("notify").merge("note" => "", "urgent" => "1", "size" => "m"))
    expect(fill_in(origin: "x", fixed: "y", step: 3, commit: "z"))
      .to be_refused_for(/origin is hidden/, /fixed is disabled/, /step is not a field/, /commit is not a field/)
  end

  it "describes its inputs" do
    plain_form(<<~ERB)
      <%= label_tag :day, "First day" %><%= date_field_tag :day, "2030-01-02", required: true %><%= hidden_field_tag :origin, "page" %>
      <%= select_tag :size, options_for_select([%w[Small s], %w[Medium m]], "m") %>
    ERB

    expect(action_fields(id: volunteer.id)).to match(
      "day" => include("type" => "date", "label" => "First day", "required" => true, "default" => "2030-01-02"),
      "size" => include("collection" => %w[s m], "default" => "m")
    )
    expect(action_fields(field: "size", search: "small")).to match("size" => include("collection" => %w[s]))
    expect(call("describe_form", tool: "volunteer_probe")).to include("tool" => "volunteer_probe", "id" => volunteer.id)
    expect(call("describe_form", tool: "volunteer_prob")).to fail_with(:invalid_arguments, /Did you mean "?volunteer_probe/)
    expect(call("describe_form", tool: "volunteer_flag")).to fail_with(:invalid_arguments, /not an action's tool that takes attributes/)
    expect(call("describe_form")).to fail_with(:invalid_arguments, /resource or tool is required/)
    expect(runs).to eq(0)
  end

  it "leaves out the name that its inputs share" do
    ["<%= form_with scope: :visit do |f| %><%= f.text_field :note %><%= text_field_tag :other %><% end %>",
     "<%= form_tag do %><%= text_field_tag 'visit[note]' %><%= text_field_tag :other %><% end %>",
     "<%= semantic_form_for :visit, url: '' do |f| %><%= f.input :note %><%= text_field_tag :other %><% end %>"].each do |form|
      AdminChanges.registrations.clear
      form_action(form)

      expect(sent(note: "Hi", other: "x")).to eq("visit" => { "note" => "Hi" }, "other" => "x")
    end
  end

  it "keeps the name of inputs that are keyed by ids" do
    plain_form(%(<%= number_field_tag "hours[12]", 1 %><%= number_field_tag "hours[13]", 2 %>))

    expect(sent(hours: { "13" => 5 })).to eq("hours" => { "12" => "1", "13" => "5" })
  end

  it "knows the types of another model that it is built on" do
    form_action("<%= form_with model: Event.new, url: '' do |f| %><%= f.text_field :capacity %><%= f.date_select :created_at %><% end %>")

    expect(fill_in(capacity: "many")).to be_refused_for(/capacity .*whole number/)
    expect(fill_in(title: "x")).to be_refused_for(/title is not a field of this form. It takes: capacity, created_at.\z/)
    expect(sent(capacity: 3, created_at: "2030-04-05")["event"]).to include("capacity" => "3", "created_at(2i)" => "4")
  end

  it "sends a value that the record has already, where the form draws another" do
    volunteer.update!(flagged: true)
    plain_form(<<~ERB)
      <%= check_box_tag "volunteer[flagged]" %><%= select_tag "volunteer[status]", options_for_select(%w[pending active]) %>
      <%= text_field_tag "volunteer[name]" %>
    ERB

    expect(action_fields["flagged"]).to exclude("current" => true)
    expect(sent(flagged: true, status: "active", name: volunteer.name)["volunteer"])
      .to eq("flagged" => "1", "status" => "active", "name" => volunteer.name)
    expect(sent(flagged: false)["volunteer"]).to eq("status" => "pending", "name" => "")
  end

  it "adds to and removes from a list as it is drawn" do
    plain_form(%(<%= select_tag :days, options_for_select(%w[mon tue wed], %w[mon tue]), multiple: true %>))

    expect(sent(days: { add: ["wed"], remove: ["mon"] })).to eq("days" => %w[tue wed])
    expect(fill_in(days: %w[sun])).to be_refused_for(/not one of the form's choices/)
  end

  it "holds what a browser would not submit" do
    inputs = <<~ERB
      <%= text_field_tag :reason, nil, required: true %><%= number_field_tag :count, 1, in: 1..5 %>
      <%= date_field_tag :day, nil, min: "2030-01-01" %><%= check_box_tag :sure, required: true %>
    ERB
    plain_form(inputs)

    expect(fill_in(count: 10, day: "2029-12-31"))
      .to be_refused_for(/reason is required/, /count must be 5 or less/, /day must be 2030-01-01 or more/, /sure is required/)
    expect(fill_in(reason: "x", count: 5, day: "2030-01-01", sure: true)).to be_done

    AdminChanges.registrations.clear
    form_action("<%= form_tag({}, novalidate: true) do %>#{inputs}<% end %>")
    expect(fill_in(count: 10)).to be_done
  end

  { %(pattern="[A-Z]{2}\\d|none") => [%w[AB1 none], %W[ab1 AB12 xnone AB1\nAB1 AB١], /must match the pattern \[A-Z\]/],
    %(type="password" pattern="(?=.*\\d).{4,}") => [%w[abc1], %w[abcd], /does not have the format/],
    'pattern="("' => [[], %w[a], /cannot be checked.*writable:/],
    %(minlength="3") => [%w[abc], %w[ab], /at least 3 characters/],
    %(type="email") => [%w[a@example.com], ["a", "a@example.com,b@example.com"], /an email address/],
    %(type="email" multiple pattern=".+\\.com") => [["a@example.com, b@example.com"], ["a@example.org,b@example.com"], /must match/],
    %(type="url") => [%w[https://example.com/a], %w[example.com], /a URL/],
    %(type="number") => [[2, -3], [1.5], /steps of 1 from 0/],
    %(type="number" step="0.1") => [[0.3, 7], [0.35], /steps of 0.1 from 0/],
    %(type="number" step="5" min="1" value="6") => [[11], [10], /steps of 5 from 1/],
    %(type="number" step="2" value="1") => [[3], [4], /steps of 2 from 1/],
    %(type="number" step="ANY" pattern="x") => [[1.234], [], nil],
    %(type="range") => [[0, 100], [101, -1], /must be (100 or less|0 or more)/],
    %(type="date" step="7" min="2030-01-07") => [%w[2030-01-14], %w[2030-01-15], /steps of 7 days from 2030-01-07/],
    %(type="month" step="3" min="2030-01") => [%w[2031-04], %w[2030-02 2029-10 May], /steps of 3 months|or more|2030-12/],
    %(type="week" step="2" min="2030-W01") => [%w[2030-W03], %w[2030-W02], /steps of 2 weeks/],
    %(type="time" step="900") => [%w[09:15], %w[09:20], /steps of 900 seconds/],
    %(type="datetime-local") => [%w[2030-01-07T09:20], %w[2030-01-07T09:20:30], /steps of 60 seconds/] }.each do |markup, (good, bad, why)|
    it "holds an input with #{markup} to what a browser takes" do
      plain_form(%(<input name="entry" #{markup}>))

      expect(bad.map { |entry| fill_in(entry:) }).to all(be_refused_for(why))
      expect([fill_in, *good.map { |entry| fill_in(entry:) }]).to all(be_done)
      expect(runs).to eq(good.size + 1)
    end
  end

  it "checks no pattern or step where a browser does not, or writable: lifts it" do
    inputs = %(<input name="code" pattern="a"><input name="count" type="number" step="2">)
    form_action("<%= form_tag({}, novalidate: true) do %>#{inputs}<% end %>")
    expect(fill_in(code: "b", count: 1)).to be_done

    AdminChanges.registrations.clear
    plain_form(%(#{inputs}<textarea name="note" pattern="a"></textarea><input name="kept" minlength="3" value="a">))
    on_volunteers { mcp writable: %w[code count] }
    expect(fill_in(code: "b", count: 1, note: "b")).to be_done
  end

  it "has the caller choose between buttons of one name" do
    plain_form(%(<%= button_tag "Accept", name: :verdict, value: "yes" %><%= button_tag "Decline", name: :verdict, value: "no" %>))

    expect(action_fields).to match("verdict" => include("required" => true, "collection" => %w[yes no]))
    expect([fill_in, fill_in(verdict: "maybe")]).to match([be_refused_for(/which button/), be_refused_for(/not one of/)])
    expect(sent(verdict: "Decline")).to eq("verdict" => "no")
  end

  it "has the caller choose between other buttons by their labels, and only those that lead to the action" do
    plain_form(<<~ERB)
      <%= submit_tag "Accept", name: :accept %><%= submit_tag "Later", name: nil, formaction: url_for(days: 3) %>
      <%= submit_tag "Flag", formaction: flag_admin_volunteer_path(resource) %>
    ERB

    expect([sent(button: "Accept"), sent(button: "Later")]).to eq([{ "accept" => "Accept" }, { "days" => "3" }])
    expect(fill_in(button: "Flag")).to be_refused_for(/not one of/)
  end

  it "reads ActiveAdmin's own builder, with a list too long to draw" do
    insert_volunteers(1100) { {} }
    last = Volunteer.last
    probe_action(method: %i[get put], form: true) { resource.update!(params.require(:volunteer).permit!) && head(:ok) if request.put? }
    arbre = "active_admin_form_for(resource, url: { action: :probe }, method: :put) { |f| f.inputs(:mentor, :hours) && f.actions }"
    on_volunteers { controller { prepend_view_path ActionView::FixtureResolver.new("admin/volunteers/probe.html.arb" => arbre) } }

    expect(action_fields(id: volunteer.id)).to match("mentor_id" => include("truncated" => true), "hours" => include("current" => 0))
    expect(fill_in(mentor_id: last.id + 1)).to be_refused_for(/mentor_id is not one of/)
    expect([fill_in(mentor_id: last.id), volunteer.reload.mentor]).to match([be_done, last])
  end

  it "takes a file" do
    plain_form(%(<%= file_field_tag "dump[sheet]" %>), kind: :collection) do
      Volunteer.update_all(name: "#{params[:dump][:sheet].original_filename} #{params[:dump][:sheet].read}")
      head :ok
    end

    expect(call("volunteer_probe", attributes: { sheet: "text" })).to be_refused_for(/sheet must be a file/)
    expect(call("volunteer_probe", attributes: { sheet: file("Wren", "a.txt") })).to be_done
    expect(volunteer.reload.name).to eq("a.txt Wren")
  end

  it "lets a declared param take an input's place, and writable: lift the form's checks" do
    plain_form(%(<%= select_tag "a[city]" %><%= select_tag "a[size]" %><%= text_field_tag "a[note]", "Hi" %>),
               params: { a: { type: :object, params: { city: {} } } })
    expect(fill_in(size: "xl")).to be_refused_for(/`mcp writable: %w\[size\]` on Volunteer lifts that/)
    on_volunteers { mcp writable: %w[size] }

    expect(probe(a: { city: "Lima" }, attributes: { size: "xl" })["data"])
      .to eq("a" => { "city" => "Lima", "size" => "xl", "note" => "Hi" })
    expect(fill_in(city: "Lima")).to be_refused_for(/city is not a field/)
  end

  it "fails where the action draws its form again with errors" do
    form = "<%= form_with model: resource, url: '', method: :post do |f| %><%= f.text_field :name %><% end %>"
    form_action(form) { resource.update(name: params[:volunteer][:name]) ? head(:ok) : render(inline: form) }

    expect(fill_in(name: "")).to fail_with(:validation_failed).and include("details" => [/Name can.t be blank/])
    expect([fill_in(name: "Wren"), volunteer.reload.name]).to match([be_done, "Wren"])
  end

  it "says that a script watches an input" do
    plain_form(%(<%= text_field_tag :note, nil, onchange: "sum()" %>))

    expect([fill_in(note: "x")["note"], fill_in["note"]]).to match([/note/, nil])
  end

  it "deletes a child only where destroy: allows it" do
    event = create_event(activities_attributes: [{ title: "Talk" }])
    register_on(Event, as: "Fair") do
      member_action :trim, method: %i[get patch], mcp: { description: "Trim", form: true } do
        next resource.update!(params.require(:event).permit!) && head(:ok) unless request.get?

        render inline: "<%= form_with model: resource, url: '' do |f| %><%= f.fields_for :activities do |a| %>" \
                       "<%= a.text_field :title %><%= a.check_box :_destroy %><% end %><% end %>"
      end
    end
    trim = -> { call("fair_trim", id: event.id, attributes: { activities_attributes: [{ id: event.activity_ids[0], _destroy: true }] }) }

    expect(leaving_the_database_as_it_is(&trim)).to be_refused_for(/destroy/)
    register_on(Event, as: "Fair") { mcp destroy: %i[activities] }
    expect([trim.call, Activity.count]).to match([be_done, 0])
  end

  context "with secrets" do
    before { volunteer.update!(passport_number: "PX-998877", medical_notes: "Asthma since 2001") }

    it "sends them as drawn, and tells them to nobody" do
      got = []
      plain_form(<<~ERB) { got.concat(params.values_at(:medical_notes, :tail)) && head(:ok) }
        <%= text_field_tag :medical_notes, resource.medical_notes %><%= text_field_tag :tail, resource.passport_number.last(6) %>
        <%= select_tag :a, options_from_collection_for_select(Volunteer.all, :id, ->(one) { one.passport_number.last(6) }) %>
        <%= select_tag :b, options_for_select(Volunteer.all.map { |one| [one.passport_number, one.id] }) %>
      ERB
      told = [action_fields, fill_in(a: 0, b: 0), fill_in].to_json

      expect(told).to include("medical_notes", "Volunteer ##{volunteer.id}").and exclude("998877", "Asthma")
      expect(got).to eq(["Asthma since 2001", "998877"])
    end

    it "does not tell what only: leaves out" do
      on_volunteers { mcp only: %i[name] }
      plain_form(%(<%= text_field_tag :to, resource.email %><%= text_field_tag :name, resource.name %>))

      expect(action_fields.transform_values { |field| field["default"] }).to eq("to" => nil, "name" => volunteer.name)
    end

    it "keeps what is typed into a password input out of the audit trail, the log and the result" do
      plain_form(%(<%= password_field_tag :word %><%= text_field_tag :note %>))
      log = StringIO.new
      logger = ActiveSupport::Logger.new(log).tap { |own| Rails.logger.broadcast_to(own) }
      undo << -> { Rails.logger.stop_broadcasting_to(logger) }
      results = [fill_in(word: "open sesame", note: "Hi"), fill_in(wort: "open sesame"), probe(id: 0, attributes: { word: "open sesame" })]

      expect(results.first).to be_done
      expect([results.to_json, stored_text, log.string]).to all(exclude("sesame"))
      expect(calls.first.arguments.to_json).to include("Hi")
    end

    it "waits for an approval before it changes what an admin user signs in by" do
      register_on(AdminUser) do
        member_action :move, method: %i[get patch], mcp: { description: "Move", form: true } do
          next resource.update!(params.require(:admin_user).permit!) && head(:ok) unless request.get?

          render inline: "<%= form_with model: resource, url: '' do |f| %><%= f.text_field :email %><%= f.text_field :role %><% end %>"
        end
      end
      move = ->(attributes) { call("admin_user_move", id: viewer.id, attributes:) }

      expect([move.call(email: "new@example.com"), move.call(role: "coordinator")]).to match([need_approval, be_done])
      expect(viewer.reload).to have_attributes(email: "viewer@example.com", role: "coordinator")
    end

    it "sets no admin user's password" do
      target = viewer
      plain_form(%(<%= text_field_tag :word %>)) { target.reload.update!(password: params[:word]) && head(:ok) }

      expect(fill_in(word: "open sesame")).to fail_with(:invalid_arguments, /admin user's .*password/)
      expect(viewer.reload.valid_password?("password")).to be(true)
    end
  end
end
