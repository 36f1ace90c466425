# frozen_string_literal: true

require "action_view/testing/resolvers"

RSpec.describe "activeadmin_mcp:suggest" do
  def suggested(resource = "Volunteer") = rake(:suggest).first[/^# == #{resource}\n.*?(?=\n\n|\z)/m].to_s

  def line(name) = suggested[/^(#.*\n)*mcp_action :#{name},.*/]

  def paste
    lines = suggested
    on_volunteers { instance_eval(lines) }
    expect(mistakes).to eq([])
  end

  # Each param's type, with * if it is required.
  def outline(schema)
    schema["properties"].except("id", "ids", "idempotency_key").to_h do |name, property|
      ["#{name}#{"*" if schema["required"]&.include?(name)}", property["properties"] ? outline(property) : property["type"]]
    end
  end

  def arguments_of(tool) = outline(tools.fetch(tool)["inputSchema"])

  it "gives a short tool_name: where the derived one is too long for some clients" do
    register_on(Skill, as: "RegionalVolunteerTrainingSkill") do
      %i[archive send_reminder send_a_second_reminder_to_everyone_who_is_late send_a_second_reminder_to_everyone_who_is_new]
        .each { |name| member_action(name, method: :post) { head :ok } }
    end
    register_on(Skill, as: "TrainingSkill") { member_action(:archive, method: :post) { head :ok } }
    lines = suggested("RegionalVolunteerTrainingSkill")
    register_on(Skill, as: "RegionalVolunteerTrainingSkill") { instance_eval(lines) }

    expect(tools.keys).to include("volunteer_training_skill_archive", "volunteer_training_skill_send_reminder",
                                  "send_a_second_reminder_to_everyone_who", "skill_send_a_second_reminder_to_member")
    expect([mistakes, suggested("TrainingSkill")]).to match([[], include(":archive").and(exclude("tool_name"))])
  end

  it "prints lines that work when they are pasted, and then has no more" do
    on_volunteers do
      member_action :log_hours, method: :post do
        resource.update!(hours: params.fetch(:hours).to_i, **params.require(:volunteer).permit(:name))
        redirect_to resource_path
      end
    end
    expect(line(:log_hours)).to eq(<<~RUBY.squish)
      mcp_action :log_hours, description: "Log hours, for one volunteer", params: { hours: { type: :integer, required: true },
      volunteer: { type: :object, required: true, params: { name: { type: :string } } } }
    RUBY
    paste

    expect(call("volunteer_log_hours", id: volunteer.id, hours: 7, volunteer: { name: "Wren" })).to be_done
    expect(volunteer.reload).to have_attributes(hours: 7, name: "Wren")
    expect { call("volunteer_reset_portal_access", id: volunteer.id) }.to(change { volunteer.reload.portal_token })
    expect(rake(:suggest)).to eq(["# No action is left to expose.\n", 0])
  end

  context "with pages that offer the action" do
    before do
      [admin, create_volunteer(name: "Wren")]
      on_volunteers do
        member_action(:decide, method: :put) { redirect_to resource_path, notice: params[:verdict] == "accepted" ? "In" : "Out" }
        member_action(:ban, method: :post) { head :ok }
        form = "<%= form_tag(load_admin_volunteers_path) { file_field_tag 'dump[sheet]' } %>"
        controller { prepend_view_path ActionView::FixtureResolver.new("admin/volunteers/upload.html.erb" => form) }
        collection_action :upload
        collection_action(:load, method: :post) { logger.info params[:dump][:sheet] }
        batch_action("Send thanks", confirm: "Mail them all?") { head :ok }
        action_item :decide, only: :show do
          safe_join(%w[accepted declined].map do |verdict|
            link_to verdict.titleize, decide_admin_volunteer_path(resource, verdict:), method: :put, data: { confirm: "This is final." }
          end)
        end
        action_item(:ban, only: :show) { button_to "Ban #{resource.name}", ban_admin_volunteer_path(resource) }
      end
    end

    it "takes their labels, questions and choices, and nothing of a record" do
      expect(line(:decide)).to include("Accepted or Declined, for one volunteer. The admin asks first: This is final.", "add confirm: true",
                                       'verdict: { type: :string, required: true, enum: ["accepted", "declined"] }')
      expect([line(:send_thanks), line(:ban)]).to match([/"Send thanks, for .* first: Mail them all\?"/, /"Ban, for one volunteer"/])
      paste
      expect(call("volunteer_decide", id: volunteer.id, verdict: "accept")).to fail_with(:invalid_arguments)
    end

    it "proposes the form that another page draws" do
      expect(line(:load)).to eq('mcp_action :load, description: "Load, for volunteers", form: :upload')
      paste
      expect(action_fields("volunteer_load")).to match("sheet" => include("type" => "file"))
    end

    it "takes no label from a page's links to itself" do
      with_templates("volunteers/sheet" => "<%= form_tag {} %><%= link_to 'Català', url_for(locale: :ca) %>")
      on_volunteers do
        collection_action :sheet
        action_item(:sheet, only: :index) { link_to "Print sheet", action: :sheet }
      end

      expect(line(:sheet)).to include('"Print sheet, for volunteers"')
    end

    it "says so when the admin keeps the user from its pages" do
      expect(rake(:suggest).first).to exclude("could not be read")
      on_every_controller { redirect_to "/terms" }

      expect(rake(:suggest).first).to include("could not be read", "AS=")
    end

    it "proposes form: true for the action's own page and its record's, and not for a mere button" do
      on_volunteers do
        member_action(:grant, method: %i[get post]) { head params[:role] if request.post? }
        member_action(:rename, method: :put) { head params[:name] }
        sidebar(:rename, only: :show) { text_node form_tag(rename_admin_volunteer_path(resource), method: :put) { text_field_tag :name } }
        batch_action(:move, partial: "move") { head :ok }
      end
      with_templates("volunteers/grant" => "<%= form_tag { select_tag :role, options_for_select(%w[cook]) } %>",
                     "volunteers/_move" => "<form data-batch-action-form><input name=team></form>")
      proposed = suggested.scan(/^mcp_action :(\w+).*form: true$/).flatten
      paste

      expect(proposed).to match_array(active_admin3? ? %w[grant rename] : %w[grant rename move])
      expect(call("volunteer_grant", id: volunteer.id, attributes: { role: "chief" })).to fail_with(:invalid_arguments, /choices: cook/)
    end

    it "runs no GET action that might do more than draw a page" do
      ran = []
      on_volunteers { member_action(:sync, method: %i[get post]) { render plain: ran << 1 } }

      expect([line(:sync), ran]).to match([exclude("form:"), []])
    end

    it "proposes authorize: where the adapter would hide the tool" do
      expect(line(:ban)).to exclude("authorize")
      change_namespace(authorization_adapter: adapter { |action, _| %i[read update].include?(action) })

      expect(line(:ban)).to include("authorize: :update")
      paste
      expect(action_tools).to include("volunteer_ban")
    end
  end

  it "finds params however they are read, and not in comments, strings or neighbours" do
    on_volunteers do
      member_action(:neighbour, method: :post) { head params[:neighbour] }
      member_action :many, method: :post,
                           if: -> { params[:option] } do
        # params[:comment]
        address = params[:address] || {}
        logger.info "params[:text] #{params["quoted"]} #{address[:city]} #{params.dig(:deep, :er)} #{resource.params[:other]}"
        resource.update!(params.permit(:plain, tags: [], child: %i[a b]))
        params.fetch(:positions) { resource.positions }.each { |id, position| logger.info [id, position] }
        params.values_at :skill_ids, :id, :format
        [params.fetch(:price, 0).to_d, params[:list_ids]&.split(","), note_params[:body], params[:day].to_date]
      end
      controller do
        def note_params = params.require(:note)
      end
    end
    expect(line(:many)).to start_with("mcp_action")
    paste

    expect(arguments_of("volunteer_many")).to eq(
      "address" => { "city" => "string" }, "quoted" => "string", "deep" => { "er" => "string" }, "plain" => "string",
      "tags" => "array", "child" => { "a" => "string", "b" => "string" }, "skill_ids" => "array", "price" => "number",
      "list_ids" => "string", "note*" => { "body" => "string" }, "day" => "string", "positions" => "object"
    )
  end

  it "reads a method that stands in for the block, and asks for the format that it answers" do
    on_volunteers do
      collection_action :tally
      controller do
        def tally
          respond_to { |format| format.json { render json: { of: params[:status], unit: }.compact } }
        end

        attr_reader :unit
      end
    end
    paste

    expect(call("volunteer_tally", status: "active")).to include("data" => { "of" => "active" })
  end

  it "never guesses that an action only reads" do
    on_volunteers { member_action(:card) { render plain: resource.name } }
    expect(line(:card)).to match(/\A# It is a GET.*\nmcp_action :card, description: "[^"]*"\z/)
    paste

    expect([tools, tools(token: token_for(admin, scopes: %w[read]))]).to match([include("volunteer_card"), exclude("volunteer_card")])
  end

  it "reads a batch action's inputs" do
    on_volunteers do
      batch_action "Set hours", form: { hours: :number } do |ids, given|
        Volunteer.where(id: ids).update_all(hours: given["hours"])
        redirect_to collection_path(scope: params[:scope], page: params[:page])
      end
    end
    expect(line(:set_hours)).to include('It reads "page", which a tool cannot send', "params: { hours: {")
    paste

    expect(call("volunteer_set_hours", ids: [volunteer.id], hours: 3)).to be_done
    expect(volunteer.reload.hours).to eq(3)
  end

  it "tells apart actions whose names or tools' names clash" do
    on_volunteers do
      member_action(:suspend, method: :post) { head :ok }
      member_action(:remind, method: :post) { head :ok }
      batch_action(:remind) { head :ok }
    end
    paste

    expect(tools).to include("volunteer_suspend", "volunteer_suspend_member", "volunteer_remind", "volunteer_remind_batch")
  end

  it "says what it could not work out" do
    on_volunteers do
      member_action(:whole, method: %i[get post delete]) { resource.import(params) }
      member_action(:computed, method: :post) { params[resource.name] }
      member_action(:upload, method: :post) { [params[:sheet].read, params[:action], params["a b"], params[:note]] }
      member_action(:sourceless, method: :post, &eval("proc { params[:x] }")) # rubocop:disable Style/EvalWithLocation
      member_action(:empty, method: :post)
    end

    expect(%i[whole computed sourceless empty].map { line(_1) }).to all(include("may read params that are not listed"))
    expect(line(:whole)).to include("add a line with a tool_name: and http_verb: :delete")
    expect(line(:upload)).to include('"a b", which a tool cannot send', "params: { sheet: { type: :file }, note: { type: :string } }")
    paste
  end

  it "covers pages, and leaves out what is hidden, declared or ActiveAdmin's own" do
    register { ActiveAdmin.register_page("Dashboard") { page_action(:refresh, method: :post) { head params[:status] } } }
    on_volunteers { member_action(:faulty, mcp: { descripton: "x" }) { head :ok } }
    register_on(Skill) do
      mcp false
      member_action(:merge) { head :ok }
    end

    expect(rake(:suggest).first.scan(/^mcp_action :(\w+)/).flatten).to contain_exactly("refresh", "reset_portal_access")
  end
end
