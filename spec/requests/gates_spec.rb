# frozen_string_literal: true

RSpec.describe "The gates" do
  def flag(record = volunteer, **options) = call("volunteer_probe", { id: record.id }, options)

  def flagged = Volunteer.where(flagged: true).to_a

  describe "exposure" do
    it "neither lists nor runs an action without mcp:, the stock batch destroy included" do
      expect(tools.keys).to include("volunteer_flag").and exclude("volunteer_reset_portal_access", "volunteer_destroy")
      expect { expect(call("volunteer_reset_portal_access", id: volunteer.id)).to be_an_unknown_tool }
        .not_to(change { volunteer.reload.portal_token })
      expect(call("volunteer_destroy", ids: [volunteer.id])).to be_an_unknown_tool
      expect(Volunteer.count).to eq(1)
    end

    it "runs the same actions once they are annotated" do
      on_volunteers { %i[reset_portal_access destroy].each { |name| mcp_action name, description: "Do it" } }

      expect { call("volunteer_reset_portal_access", id: volunteer.id) }.to(change { volunteer.reload.portal_token })
      expect(call("volunteer_destroy", ids: [volunteer.id]).dig("effects", "records")).to match([include("change" => "deleted")])
      expect(Volunteer.count).to eq(0)
    end
  end

  describe "the authentication method" do
    before { change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter) }

    it "holds a role check that lives nowhere else" do
      flagging_action

      expect(flag(as: departed)).to fail_with(:not_authorized)
      expect(tools(as: departed)).to be_empty
      expect(flagged).to be_empty
      expect(flag(as: viewer)).to be_done
    end

    it "tells a user that it turns away nothing of arguments, records or other tools" do
      expect(call("volunteer_create_warning", { severity: "?" }, as: departed)).to fail_with(:not_authorized)
      expect(response.body).not_to include("medium")
      expect(call("shift_cancel", { id: 0 }, as: departed)).to fail_with(:not_authorized)
      expect(call("volunteer_flg", {}, as: departed)["message"]).not_to include("volunteer_flag")
      expect(call("volunteer_create_warning", { severity: "?" }, as: viewer)).to fail_with(:invalid_arguments, /medium/)
    end

    it "may turn users away by raising" do
      on_volunteers do
        controller do
          def authenticate_staff! = current_admin_user.admin? || raise(ActionController::RoutingError, "Not found")
        end
      end
      flagging_action

      expect(flag(as: viewer)).to fail_with(:not_authorized)
      expect([flagged, reported_errors]).to eq([[], []])
      expect(flag).to be_done
    end
  end

  describe "route constraints" do
    before { flagging_action }

    it "hold for the user" do
      draw_routes { authenticate(:admin_user, :admin?.to_proc) { ActiveAdmin.routes(self) } }

      expect(flag(as: coordinator)).to fail_with(:not_authorized)
      expect([flagged, tools(as: coordinator)]).to all(be_empty)
      expect(flag).to be_done
      expect(tools).to include("volunteer_probe")
    end

    it "hold for the host and the IP, unless they are switched off" do
      draw_routes { constraints(subdomain: "desk", ip: /\A127\.0\.0\.1\z/) { ActiveAdmin.routes(self) } }

      expect(flag).to fail_with(:not_authorized)
      host! "desk.example.com"
      expect(flag(headers: { "REMOTE_ADDR" => "127.0.0.9" })).to fail_with(:not_authorized)
      expect(flagged).to be_empty
      expect(flag).to be_done
      configure(route_constraints: false)
      expect(flag(outsider, headers: { "REMOTE_ADDR" => "127.0.0.9" })).to be_done
    end

    it "hold when they are a redirect in front of the admin" do
      draw_routes do
        constraints(->(request) { !request.env["warden"].user.admin? }) { match "admin/*rest", to: redirect("/"), via: :all }
        ActiveAdmin.routes(self)
      end

      expect(flag(as: coordinator)).to fail_with(:not_authorized)
      expect(flag).to be_done
    end

    it "are passed under a locale segment" do
      draw_routes { scope(":locale") { ActiveAdmin.routes(self) } }

      expect(flag).to be_done
      expect(tools).to include("volunteer_probe")
    end
  end

  describe "the app's callbacks" do
    it "refuse by halting" do
      on_volunteers { before_action { redirect_to "/terms", alert: "Accept the terms." unless current_admin_user.admin? } }

      expect(call("volunteer_flag", { id: volunteer.id }, as: coordinator))
        .to fail_with(:refused).and include("flash" => { "alert" => "Accept the terms." })
      expect(flagged).to be_empty
      expect(call("volunteer_flag", id: volunteer.id)).to be_done
    end

    it "refuse by never yielding" do
      on_volunteers { around_action { |_, action| action.call if current_admin_user.admin? } }

      expect(call("volunteer_flag", { id: volunteer.id }, as: coordinator)).to fail_with(:refused)
      expect(call("volunteer_flag", id: volunteer.id)).to be_done
    end

    it "do not run after a refusal, and what they write after the body is an effect" do
      on_volunteers { after_action { WarningCategory.create!(name: "audit") } }
      probe_action(permission: :active?.to_proc) { head :ok }

      expect(flag(create_volunteer(status: :pending))).to fail_with(:not_permitted)
      expect(WarningCategory.count).to eq(0)
      expect(flag).to be_done.and include("note" => /only once the action itself had ended/)
      expect(WarningCategory.count).to eq(1)
    end

    it "run once for each namespace in a listing without suggestions" do
      visited = []
      on_volunteers { mcp_action :create_warning, description: "Warn" }
      on_every_controller { visited << active_admin_namespace.name }

      expect(tools.size).to be > 10
      expect(visited).to eq(%i[admin recruiting])
    end
  end

  describe "the adapter" do
    it "blocks an action whose body never authorizes" do
      flagging_action
      change_namespace(authorization_adapter: adapter { |action, subject = nil| action != :probe || subject.hours == 5 })

      expect(flag).to fail_with(:not_authorized, /:probe/)
      expect(flagged).to be_empty
      expect(flag(create_volunteer(hours: 5))).to be_done
    end

    it "is asked even when a before_action has loaded the record" do
      on_volunteers { before_action(only: :flag) { @volunteer = Volunteer.find(params[:id]) } }

      expect(call("volunteer_flag", { id: outsider.id }, as: coordinator)).to fail_with(:not_authorized, /:flag/)
      expect(call("volunteer_flag", { id: volunteer.id }, as: coordinator)).to be_done
      expect(flagged).to eq([volunteer])
    end

    it "hides a tool that it refuses for every record, whatever is sent" do
      expect(action_tools(as: viewer)).to contain_exactly("dashboard_page", "volunteer_warning_history", "reminder_complete")
      [{ id: volunteer.id }, { id: 0 }, {}].each do |arguments|
        expect(call("volunteer_flag", arguments, as: viewer)).to be_an_unknown_tool
      end
      expect(call("volunteer_hours_report", {}, as: viewer)).to be_an_unknown_tool
      expect(call("dashboard_publish_rota", { week: "2030-01-07" }, as: viewer)).to be_an_unknown_tool
      expect([flagged, enqueued_jobs]).to all(be_empty)
    end

    it "keeps a tool listed when its answer depends on the record" do
      expect(tools(as: coordinator)).to include("volunteer_flag", "shift_cancel", "recruiting_applicant_accept")
    end

    it "is asked about the class under lookup: false" do
      asked = []
      change_namespace(authorization_adapter: adapter { |*question| (asked << question) && user.admin? })
      on_volunteers { controller { def scoped_collection = Volunteer.active } }
      flagging_action(lookup: false)
      suspended = create_volunteer(status: :suspended)

      expect(call("volunteer_flag", id: suspended.id)).to fail_with(:not_found)
      expect(flag(suspended, as: viewer)).to be_an_unknown_tool
      expect(flag(suspended)).to be_done
      expect(asked).to include([:probe, Volunteer])
    end
  end

  describe "permission:" do
    it "cannot widen what the adapter allows" do
      on_volunteers { mcp_action :flag, description: "Flag", tool_name: "volunteer_probe", permission: ->(_) { true } }

      expect(flag(as: viewer)).to be_an_unknown_tool
      expect(flag(outsider, as: coordinator)).to fail_with(:not_authorized)
      expect(flagged).to be_empty
      expect(flag(as: coordinator)).to be_done
    end

    it "can call current_admin_user and can?" do
      permission = ->(record) { can?(:destroy, record) || "#{current_admin_user.role} may not" }
      on_volunteers { mcp_action :flag, description: "Flag", tool_name: "volunteer_probe", permission: }

      expect(flag(as: coordinator)).to fail_with(:not_permitted, "coordinator may not")
      expect(flagged).to be_empty
      expect(flag).to be_done
    end

    it "without arguments hides the tool, and gives its reason when called" do
      on_volunteers do
        mcp_action :flag, description: "Flag", tool_name: "volunteer_probe",
                          permission: -> { current_admin_user.admin? || "Admins only" }
      end

      expect(tools(as: coordinator)).to exclude("volunteer_probe")
      expect(flag(as: coordinator)).to fail_with(:not_permitted, "Admins only")
      expect(tools).to include("volunteer_probe")
      expect(flag).to be_done
    end

    it "without arguments stays listed if it asks for the record" do
      flagging_action(permission: -> { resource.active? })

      expect(tools).to include("volunteer_probe")
      expect(flag(create_volunteer(status: :pending))).to fail_with(:not_permitted)
      expect(flag).to be_done
    end

    it "refuses on nil, false and an empty String, and takes any callable" do
      policy = Class.new { def call(record) = [nil, false, "", :yes].fetch(record.hours) }
      flagging_action(permission: policy.new)

      expect((0..3).map { |hours| flag(create_volunteer(hours:))["code"] }).to eq([*%w[not_permitted] * 3, nil])
      expect(flagged.map(&:hours)).to eq([3])
    end

    it "refuses when it raises, and hides only its own tool" do
      flagging_action(permission: -> { raise "SELECT secrets" })

      expect(tools).to include("volunteer_flag").and exclude("volunteer_probe")
      expect(flag).to fail_with(:not_permitted)
      expect(response.body).not_to include("SELECT")
      expect([flagged, reported_errors.size]).to eq([[], 2])
    end
  end

  it "refuse in their order, and run the body only after the last" do
    closed = %i[routes callback scope adapter if permission]
    change_namespace(authorization_adapter: adapter { |action, record = nil| action != :probe || !record.id || closed.exclude?(:adapter) })
    on_volunteers do
      before_action { head :ok if closed.include?(:callback) }
      controller { define_method(:scoped_collection) { closed.include?(:scope) ? super().none : super() } }
      mcp = { description: "Probe", confirm: true, permission: ->(_) { closed.exclude?(:permission) || "Not yet" } }
      batch_action(:probe, if: proc { closed.exclude?(:if) }, mcp:) { Volunteer.update_all(flagged: true) && head(:ok) }
    end
    draw_routes { constraints(->(_) { closed.exclude?(:routes) }) { ActiveAdmin.routes(self) } }
    attempt = -> { call("volunteer_probe", ids: [volunteer.id]) }

    expect(Array.new(7) { attempt.call.tap { closed.shift } }).to match(
      [fail_with(:not_authorized), fail_with(:refused), fail_with(:not_found), fail_with(:not_authorized, /:probe/),
       fail_with(:not_permitted, /\A(?!Not yet)/), fail_with(:not_permitted, /Not yet/), need_approval]
    )
    expect(flagged).to be_empty
  end

  { "routes" => -> { coordinator.tap { draw_routes { authenticate(:admin_user, :admin?.to_proc) { ActiveAdmin.routes(self) } } } },
    "authentication method" => -> { departed } }.each do |guard, turned_away|
    it "keep every built-in tool from a user who is turned away by the admin's #{guard}" do
      on_events { form { |f| f.inputs :title, :team } }
      user = instance_exec(&turned_away)
      id = create_event.id
      title = { attributes: { team_id: kitchen.id, title: "Fair" } }
      needs = { describe_resource: {}, query: {}, aggregate: {}, describe_form: {}, show: { id: }, create: title,
                update: { id:, **title }, add_comment: { id:, body: "Hi" }, destroy: { id: } }
      every_tool = ->(as) { [call("list_resources", {}, as:), *needs.map { |tool, more| send(tool, "Event", as:, **more) }] }

      expect(leaving_the_database_as_it_is { every_tool.call(user) }).to all(fail_with(:not_authorized))
      expect(every_tool.call(admin)).to all(exclude("code"))
    end
  end

  it "list a built-in tool where some resource has it, and ask the adapter at the call" do
    expect([tools(as: viewer), destroy("Event", id: create_event.id, as: viewer)])
      .to match([include("destroy"), fail_with(:not_authorized)])
    expect(tools(token: token_for(admin, resources: %w[Recruiting::Applicant])))
      .to include("plan_changes").and exclude("create", "update", "destroy", "add_comment")
  end
end
