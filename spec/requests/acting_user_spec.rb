# frozen_string_literal: true

RSpec.describe "The acting user" do
  def whoami(expression = :current_active_admin_user, **options)
    probe_action(:collection, read_only: true) { render json: { email: send(expression).email } } unless @probed
    @probed = true
    call("volunteer_probe", {}, options).then { |result| result.dig("data", "email") || result["code"] }
  end

  it "is signed in through Warden, which does not count it as a sign-in" do
    admin.update!(failed_attempts: 2)

    expect(whoami).to eq("admin@example.com")
    expect(admin.reload.failed_attempts).to eq(2)
  end

  it "is also returned by config.current_user_method" do
    configure(current_user_method: :current_user)

    expect(whoami(:current_user)).to eq("admin@example.com")
  end

  context "with an admin that reads its user from the session" do
    before do
      change_namespace(authentication_method: :require_member, current_user_method: :current_member,
                       authorization_adapter: ActiveAdmin::AuthorizationAdapter)
      configure(user_class: "Volunteer")
      on_volunteers do
        controller do
          def current_member = Volunteer.find_by(id: session[:member_id])

          def require_member = current_member&.active? || redirect_to("/sign_in")
        end
      end
    end

    let(:pending_member) { create_volunteer(status: :pending) }

    it "is given to the user method, and the role check still runs" do
      expect(whoami(as: volunteer)).to eq(volunteer.email)
      expect(whoami(as: pending_member)).to eq("not_authorized")
    end

    it "is signed in by config.sign_in" do
      configure(sign_in: ->(user, request) { request.session[:member_id] = user.id })

      expect(whoami(as: volunteer)).to eq(volunteer.email)
      expect(whoami(as: pending_member)).to eq("not_authorized")
    end

    it "is never somebody else" do
      other = outsider
      configure(sign_in: ->(_, request) { request.session[:member_id] = other.id })

      expect(whoami(as: volunteer)).to eq("not_authorized")
    end
  end

  it "reaches an overridden update through a further user method that the controller lacks" do
    configure(current_user_method: :acting_person)
    on_volunteers do
      controller { def update = resource.update!(name: "#{params[:volunteer][:name]} by #{acting_person.role}") && head(:ok) }
    end

    result = update("Volunteer", id: volunteer.id, attributes: { name: "Named" })

    expect(result).not_to include("code" => "failed")
    expect(result).to include("updated" => ["name"], "altered" => ["name"])
    expect(volunteer.reload.name).to eq("Named by admin")
  end

  context "with a tenant that a callback sets, and that the user's model is scoped by" do
    def scope_by_tenant(model)
      stub_const("Tenancy", Class.new(ActiveSupport::CurrentAttributes) { attribute :members })
      scope_by_default(model) { Tenancy.members ? where(id: Tenancy.members) : all }
    end

    def enter_tenant_first(members)
      on_volunteers { controller { prepend_before_action { Tenancy.members = members } } }
    end

    it "is nobody in another tenant, as in a browser" do
      scope_by_tenant(AdminUser)
      enter_tenant_first(members = [admin.id])

      expect(whoami).to eq(admin.email)
      members.clear
      expect(whoami).to eq("not_authorized")
    end

    it "is nobody there without Devise either" do
      scope_by_tenant(Volunteer)
      configure(user_class: "Volunteer")
      change_namespace(authentication_method: false, current_user_method: :current_member,
                       authorization_adapter: ActiveAdmin::AuthorizationAdapter)
      enter_tenant_first([volunteer.id])

      expect([whoami(as: volunteer), whoami(as: outsider)]).to eq([volunteer.email, "not_authorized"])
    end

    it "stays signed in if the tenant is set after the sign-in, as for a superuser" do
      scope_by_tenant(AdminUser)
      on_volunteers { before_action { Tenancy.members = [] } }

      expect(whoami).to eq(admin.email)
    end

    it "is looked up inside around_call" do
      scope_by_tenant(AdminUser)
      members = [admin.id]
      configure(around_call: ->(*, &call) { Tenancy.set(members:, &call) })

      expect(whoami).to eq(admin.email)
      members.clear
      expect(ping_status).to eq(401)
    end
  end

  it "leaves no locale, time zone or Current attribute for the next call" do
    stub_const("Current", Class.new(ActiveSupport::CurrentAttributes) { attribute :desk })
    allow(I18n).to receive(:enforce_available_locales!)
    probe_action(:collection) do
      render json: [I18n.locale, Time.zone.name, Current.desk]
      I18n.locale = :fr
      Time.zone = "Tokyo"
      Current.desk = "north"
    end
    replies = post_mcp([1, 2].map { |id| message("tools/call", { name: "volunteer_probe" }, id:) })

    expect(replies.map { |reply| reply.dig("result", "structuredContent", "data") }).to eq([["en", "UTC", nil]] * 2)
  end

  it "keeps the request's host and headers, but not its token or cookies" do
    probe_action(:collection) do
      render json: [request.url, request.referer, *%w[X-Tenant Authorization Cookie].map { request.headers[_1] }]
    end
    https!

    expect(call("volunteer_probe", {}, headers: { "X-Tenant" => "north", "Cookie" => "a=1" })["data"]).to eq(
      ["https://www.example.com/admin/volunteers/probe", "https://www.example.com/admin/volunteers", "north", nil, nil]
    )
  end

  describe "config.around_call" do
    def flag = call("volunteer_flag", id: volunteer.id)

    it "wraps listings and calls, and runs each once" do
      seen = []
      configure(around_call: ->(user, request, &call) { (seen << [user, request.path]) && 2.times { call.call } })

      expect(call("team_toggle_recruiting", id: kitchen.id)).to be_done
      expect(tools).to include("volunteer_flag")
      expect(seen).to match([[admin, %r{\A/mcp}]] * 2)
      expect(kitchen.reload).to be_recruiting
    end

    it "refuses by not calling" do
      configure(around_call: ->(_, _) {})

      expect(flag).to fail_with(:refused)
      expect(tools).to be_empty
    end

    it "that declines does not let in a user whom the default scope hides" do
      hidden = []
      scope_by_default(AdminUser) { where.not(id: hidden) }
      configure(around_call: ->(_, _) {})
      expect(flag).to fail_with(:refused)

      hidden << admin.id
      expect(ping_status).to eq(401)
    end

    it "that raises after the body still gets the effects told" do
      configure(around_call: ->(_, _, &call) { call.call && raise("late") })

      expect(flag).to fail_with(:failed).and include("effects" => include("writes" => 1))
      expect(reported_errors.map(&:message)).to eq(["late"])
    end

    it "that rolls back leaves no effect" do
      volunteer
      configure(around_call: ->(_, _, &call) { Volunteer.transaction { call.call && raise(ActiveRecord::Rollback) } })

      expect(flag).to be_unconfirmed
      expect(volunteer.reload).not_to be_flagged
    end
  end
end
