# frozen_string_literal: true

RSpec.describe "Finding an action's form" do
  let(:sizes) { %(<%= select_tag :size, options_for_select(%w[s m]) %>) }

  def echo(kind = :member, method: :post, **mcp)
    probe_action(kind, method:, form: true, **mcp) do
      render json: request.request_parameters.merge(request.query_parameters, { "format" => request.format.symbol })
    end
  end

  def sidebar(page, erb) = on_volunteers { sidebar(:extra, only: page) { text_node helpers.render(inline: erb) } }

  def member_form(inputs, record = "resource") = "<%= form_tag probe_admin_volunteer_path(#{record}) do %>#{inputs}<% end %>"

  before { volunteer }

  it "looks on the record's page, for that record's form" do
    outsider
    echo
    sidebar :show, member_form(sizes) + member_form("<%= text_field_tag :size %>", "Volunteer.last") + member_form(sizes)

    expect(sent(size: "m")).to include("size" => "m")
    expect(fill_in(size: "xl")).to be_refused_for(/not one of/)
  end

  it "looks on the index for a collection action's, and follows a GET and the address's format" do
    echo(:collection, method: :get, read_only: true)
    sidebar :index, "<%= form_tag probe_admin_volunteers_path(format: :json, lost: 1), method: :get do %>#{sizes}<% end %>"

    expect(call("volunteer_probe", attributes: { size: "m" })["data"]).to eq("size" => "m", "format" => "json")
  end

  it "looks on the page that form: names" do
    echo(form: :ask)
    on_volunteers { member_action :ask }
    with_templates("volunteers/ask" => member_form(sizes))

    expect([sent(size: "m"), fill_in(size: "xl")]).to match([include("size" => "m"), be_refused_for(/not one of/)])
  end

  it "looks on the edit page, and gives a read token the text of a read-only action" do
    probe_action(form: :edit, read_only: true, text: true) { render inline: "<p>Size <%= params[:size] %></p>" }
    sidebar :edit, member_form(sizes)

    expect(probe(token: token_for(admin, scopes: %w[read]), attributes: { size: "m" })).to include("text" => "Size m")
  end

  it "looks in the record's row of the index, wherever that is" do
    echo(form: :index)
    insert_volunteers(40) { {} }
    on_volunteers do
      config.batch_actions = false
      config.page_presenters.delete(:index)
      index { column { |row| button_to "Go", probe_admin_volunteer_path(row), params: { who: row.name } } }
    end

    expect(sent).to include("who" => volunteer.name)
  end

  it "looks on a page's own page, also for a token that reaches nothing else" do
    form = "<%= form_tag admin_tools_rename_path do %>#{sizes}<% end %>"
    register do
      ActiveAdmin.register_page("Tools") do
        content { text_node helpers.render(inline: form) }
        page_action(:rename, method: :post, mcp: { description: "Rename", form: true }) do
          Volunteer.update_all(name: params[:size]) && head(:ok)
        end
      end
    end
    change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)
    catalog
    @default_token = token_for(admin, resources: %w[Tools])

    expect(tools.keys).to contain_exactly("describe_form", "tools_rename")
    expect(action_fields("tools_rename").keys).to eq(%w[size])
    expect(call("tools_rename", attributes: { size: "xl" })).to be_refused_for(/not one of/)
    expect([call("tools_rename", attributes: { size: "m" }), volunteer.reload.name]).to match([be_done, "m"])
  end

  it "serves a nested resource, and a record with a slug" do
    shift = create_shift
    form = "<%= form_tag do %>#{sizes}<% end %>"
    body = proc { request.get? ? render(inline: form) : resource.update!(title: params[:size]) && head(:ok) }
    register_on(Shift) { member_action :size, method: %i[get post], mcp: { description: "Size", form: true }, &body }
    register_on(Post) { member_action :size, method: %i[get post], mcp: { description: "Size", form: true }, &body }
    post = create_post

    expect(%w[shift_size post_size].map { |tool| action_fields(tool).keys }).to all(eq(%w[size]))
    expect([call("shift_size", id: shift.id, attributes: { size: "m" }), call("post_size", id: post.id)]).to all(be_done)
    expect([shift.reload.title, post.reload.title]).to eq(%w[m s])
  end

  it "is closed where there is none, and the doctor says so" do
    echo
    expect([fill_in, call("describe_form", tool: "volunteer_probe")])
      .to all(fail_with(:not_available, /show page shows this user no form .*`form: :name`.*`params:`/))
    expect(rake(:doctor, AS: admin.email).first).to match(/form cannot be read:\n  volunteer_probe cannot be used: .*`form: :name`/)

    sidebar :show, member_form(sizes)
    expect(rake(:doctor, AS: admin.email).first).to include("form cannot be read:\n  none")
  end

  it "is closed where several differ" do
    echo
    sidebar :show, member_form("<%= hidden_field_tag :verdict, 'yes' %>") + member_form("<%= hidden_field_tag :verdict, 'no' %>")

    expect(fill_in).to fail_with(:not_available, /has 2 different forms for it.*`params:`/)
    expect(rake(:doctor, AS: admin.email).first).to include("has 2 different forms")
  end

  it "is closed where its button cannot be pressed" do
    echo
    sidebar :show, member_form("<%= submit_tag 'Go', disabled: resource.flagged %>")
    expect(sent).to include("commit" => "Go")

    volunteer.update!(flagged: true)
    expect(fill_in).to fail_with(:not_available)
  end

  it "is closed where its page is no HTML" do
    echo(form: :ask)
    on_volunteers { member_action(:ask) { respond_to(:js) } }

    expect(fill_in).to fail_with(:not_available, /ask page is no HTML/)
  end

  it "tells why the app keeps the user from the page" do
    probe_action(method: %i[get post], form: true) { redirect_to resource_path, alert: "Closed today" }

    expect(fill_in).to fail_with(:refused).and include("flash" => { "alert" => "Closed today" })
  end

  it "names a wrong declaration" do
    { { form: :warning_histry } => /no GET action of Volunteer. Did you mean "?warning_history/, { form: 1 } => /form: must be true, or/,
      { form: :show } => /a page of one record/, { params: { attributes: {} } } => /would be named "attributes"/ }.each do |mcp, problem|
      AdminChanges.registrations.clear
      echo(:collection, **mcp)

      expect(mistakes).to match([problem])
    end
  end

  it "adds little to the tool's definition" do
    echo(form: false)
    without = tools.fetch("volunteer_probe").to_json.size
    AdminChanges.registrations.clear
    echo

    expect(tools.fetch("volunteer_probe").to_json.size - without).to be_between(1, 100)
  end

  context "with a batch action" do
    let(:inputs) do
      <<~ERB
        <div id="move" class="hidden"><%= form_tag false, "data-batch-action-form": "" do %>
          <%= select_tag :team, options_from_collection_for_select(Team.all, :id, :name) %><%= text_field_tag :note %>
          <%= check_box_tag :notify, "on" %><%= submit_tag "Move" %>
        <% end %></div>
      ERB
    end

    def moving(dialog = inputs, **options)
      drawn = active_admin3? ? { form: -> { { team: Team.pluck(:name, :id), note: :text, notify: :checkbox } } } : { partial: "move" }
      with_templates("volunteers/_move" => dialog, "volunteers/_other" => inputs.sub(":note", ":other"))
      on_volunteers do
        batch_action(:other, partial: "other") { head :ok }
        batch_action :move, **drawn, **options, mcp: { description: "Move", form: true } do |ids, given|
          Volunteer.where(id: ids).update_all(team_id: given["team"])
          render json: given
        end
      end
    end

    def move(record = volunteer, scope: nil, **attributes) = call("volunteer_move", { ids: [record.id], scope:, attributes: }.compact)

    it "reads its own dialog" do
      front_desk
      moving

      expect(action_fields("volunteer_move").keys).to eq(%w[team note notify])
      expect(move(team: 999, other: "x")).to be_refused_for(/team is not one of/, /other is not a field/)
      expect(move(team: "Front desk", notify: true)["data"]).to eq("team" => front_desk.id.to_s, "note" => "", "notify" => "on")
      expect(volunteer.reload.team).to eq(front_desk)
    end

    it "reads ActiveAdmin 3's fixed form:, whose names may be phrases" do
      skip "ActiveAdmin 4 has no form:" unless active_admin3?
      form = { "First day" => :datepicker, size: [nil, "s", %w[Medium m]], count: :number, body: :textarea }
      on_volunteers { batch_action(:move, form:, mcp: { description: "Move", form: true }) { |_, given| render json: given } }

      expect(move(first_day: "2030-01-02", size: "Medium", count: 3)["data"])
        .to eq("First day" => "2030-01-02", "size" => "m", "count" => "3", "body" => "")
      expect(move(count: "many")).to be_refused_for(/count must be a number/)
    end

    it "reads it on the tab that offers it" do
      moving(if: proc { params[:scope] == "pending" })

      expect(action_fields("volunteer_move")).to include("team")
      expect([move, move(create_volunteer(status: :pending), scope: "pending")]).to match([fail_with(:not_permitted), be_done])
    end

    it "sends whole names and one value each, as ActiveAdmin 4's script does" do
      skip "ActiveAdmin 3 has no partial:" if active_admin3?
      more = %(<%= select_tag :days, options_for_select(%w[mon tue]), multiple: true %><%= file_field_tag :sheet %>)
      moving(inputs.sub(":note %>", %("a[note]" %>#{more})))

      expect(move(note: "Hi", days: %w[tue])["data"]).to include("a[note]" => "Hi", "days[]" => "tue")
      expect(move(days: %w[mon tue], sheet: file("x"))).to be_refused_for(/days takes one value/, /sheet is a file/)
    end

    it "reads a form of the app's own that posts to it" do
      on_volunteers do
        collection_action :ask
        batch_action(:size, mcp: { description: "Size", form: :ask }) do |ids|
          Volunteer.where(id: ids).update_all(name: params[:size]) && head(:ok)
        end
      end
      with_templates("volunteers/ask" => <<~ERB)
        <%= form_tag batch_action_admin_volunteers_path do %>
          <%= hidden_field_tag :batch_action, "size" %><%= check_box_tag "collection_selection[]", #{outsider.id}, true %>#{sizes}
        <% end %>
      ERB

      expect(call("volunteer_size", ids: [volunteer.id], attributes: { size: "m" })).to be_done
      expect(Volunteer.where(name: "m")).to eq([volunteer])
    end

    it "is closed without a form" do
      on_volunteers { batch_action(:move, mcp: { description: "Move", form: true }) { head :ok } }

      expect(move).to fail_with(:not_available, /no partial: or form:/)
    end
  end
end
