# frozen_string_literal: true

RSpec.describe "Declarations" do
  {
    { descripton: "x" } => /Unknown key "descripton". Did you mean "description"/,
    { description: nil } => /no description/,
    { params: { a: { type: :text } } } => /Unknown type "text"/,
    { params: { a: { type: String } } } => /Unknown type/,
    { params: { a: { enum: [] } } } => /enum: is empty/,
    { params: { a: { enum: -> { %w[a] } } } } => /use suggestions:/,
    { params: { a: { minimum: 1 } } } => /applies only to numbers/,
    { params: { a: { enum: %w[b], default: "c" } } } => /default: must be one of/,
    { params: { a: :string } } => /must be a Hash/,
    { params: { "a[b]" => {} } } => /Its name must be/,
    { params: { id: {} } } => /cannot be named "id"/,
    { params: { format: {} } } => /cannot be named "format"/,
    { http_verb: :delete } => /Unknown http_verb "delete". Use one of :post/,
    { permission: nil } => /permission: must be a callable/,
    { permission: ->(_) { true }, lookup: false } => /no record is looked up/,
    { tool_name: "query" } => /built-in/,
    { tool_name: "Bad.Name" } => /tool_name: must be/,
    { read_only: "yes" } => /true or false/,
    { confirm: "Are you sure?" } => /confirm: must be true, false or :in_admin/,
    { dry_run: "yes" } => /dry_run: must be true or false/
  }.each do |options, message|
    it "hide only their own tool for the mistake #{message.source}" do
      others = tools.keys
      flagging_action(**options)

      expect(tools.keys).to eq(others)
      expect(mistakes).to match([a_string_matching(message).and(matching(/admin_changes\.rb:\d+: /))])
      name = ([*options[:tool_name], "volunteer_probe"] - others).first
      expect(call(name, id: volunteer.id)).to be_an_unknown_tool
    end
  end

  it "take every key that is documented" do
    flagging_action(tool_name: "mark-it", title: "Mark", http_verb: "POST", format: :html, text: false, lookup: true,
                    destructive: false, idempotent: true, confirm: false, dry_run: false,
                    "params" => { "stars" => { "type" => "integer", "enum" => 1..3 } })

    expect(tools.fetch("mark-it")).to include(
      "title" => "Mark", "annotations" => include("destructiveHint" => false, "idempotentHint" => true),
      "inputSchema" => include("properties" => include("stars" => { "type" => "integer", "enum" => [1, 2, 3] }))
    )
  end

  it "hide both tools that share a name" do
    flagging_action(tool_name: "volunteer_suspend")

    expect(tools).to include("volunteer_flag").and exclude("volunteer_suspend")
    expect(mistakes).to match([%r{used more than once.*app/admin/volunteers\.rb:\d+}] * 2)
  end

  it "have their mistakes logged once" do
    flagging_action(nope: true)
    allow(Rails.logger).to receive(:warn)
    2.times { tools }

    expect(Rails.logger).to have_received(:warn).with(/volunteer_probe: Unknown key "nope"/).once
  end

  it "are read without the database" do
    reset_catalog
    statements = []
    ActiveSupport::Notifications.subscribed(->(event) { statements << event.payload[:sql] }, "sql.active_record") do
      expect(catalog.tools).to be_present
    end

    expect(statements).to be_empty
  end

  describe "verbs" do
    it "default to the first that is not GET, and never make a tool read-only" do
      echo_action(method: %i[get patch post])
      on_volunteers do
        collection_action(:peek, mcp: { description: "Peek", params: { a: {} } }) { render json: [request.method, params[:a]] }
      end

      expect(catalog.tool("volunteer_probe").verb).to eq("patch")
      expect(call("volunteer_peek", a: "1 & 2")["data"]).to eq(["GET", "1 & 2"])
      expect(tools.dig("volunteer_peek", "annotations", "readOnlyHint")).to be(false)
    end

    it "give one action a tool each" do
      expect(tools.dig("volunteer_unflag", "title")).to eq("Volunteer: unflag")
      expect { call("volunteer_flag", id: volunteer.id) }.to change { volunteer.reload.flagged }.to(true)
      expect { call("volunteer_unflag", id: volunteer.id) }.to change { volunteer.reload.flagged }.to(false)
    end
  end

  describe "mcp_action" do
    it "may come first, applies to one resource, and replaces an inline mcp:" do
      register_on(Volunteer, as: "Team Member") do
        mcp_action :flag, description: "Before the include"
        include Flaggable
      end
      register_on(Volunteer, as: "Helper") { include Flaggable }
      on_volunteers { mcp_action :create_warning, description: "Replaced", tool_name: "warn" }

      expect(tools).to include("team_member_flag", "warn").and exclude("helper_flag", "volunteer_create_warning")
    end

    it "needs kind: only for a name that is ambiguous" do
      on_volunteers do
        batch_action(:reset_portal_access) { head :ok }
        mcp_action :reset_portal_access, description: "Which?"
        mcp_action :reset_portal_access, kind: :batch, description: "Many", tool_name: "reset_many"
        mcp_action :flga, description: "Typo"
      end

      expect(properties("reset_many")).to include("ids")
      expect(mistakes).to match([/#{__FILE__}:\d+: .*ambiguous/, /no action named "flga". Did you mean "flag"/])
    end
  end

  describe "a resource's mcp" do
    def volunteer_tools = tools.keys.grep(/\Avolunteer_/)

    it "false hides all of its actions" do
      on_volunteers { mcp false }

      expect([volunteer_tools, mistakes]).to all(be_empty)
      expect(call("volunteer_flag", id: volunteer.id)).to be_an_unknown_tool
    end

    it "read_only: true leaves only the read-only ones" do
      on_volunteers { mcp read_only: true }

      expect(volunteer_tools).to contain_exactly("volunteer_warning_history", "volunteer_hours_report")
    end

    it "with a mistake hides them, since it may have meant to protect something" do
      on_volunteers { mcp hid: %i[email] }

      expect([volunteer_tools, mistakes]).to match([[], [/Did you mean "hide"/]])
    end
  end

  it "are a mistake for batch actions that are switched off" do
    on_volunteers { config.batch_actions = false }

    expect(mistakes).to match([/volunteer_suspend: It has no route/, /volunteer_approve: It has no route/])
  end

  describe "suggestions" do
    it "are fresh at each listing, run in the controller and are cut to the limit" do
      echo_action(who: { suggestions: -> { [current_admin_user.role, *WarningCategory.pluck(:name)] } },
                  box: { type: :object, params: { size: { type: :integer, suggestions: -> { 1.. } } } })
      limits.suggestions = 2

      expect(properties("volunteer_probe").dig("who", "examples")).to eq(%w[admin])
      WarningCategory.create!([{ name: "a" }, { name: "b" }])
      expect(properties("volunteer_probe").dig("who", "examples")).to eq(%w[admin a])
      expect(properties("volunteer_probe").dig("box", "properties", "size", "examples")).to eq([1, 2])
    end

    it "are left out if they raise, and never run for a user who does not see the tool" do
      echo_action(who: { suggestions: -> { raise "no list" } })

      expect([tools(as: viewer).keys, reported_errors]).to match([exclude("volunteer_probe"), []])
      expect([properties("volunteer_probe")["who"], reported_errors.size]).to eq([{ "type" => "string" }, 1])
    end
  end

  it "are needed by collection and page actions too" do
    on_volunteers { collection_action(:wipe, method: :post) { head :ok } }
    register { ActiveAdmin.register_page("Dashboard") { page_action(:wipe, method: :post) { head :ok } } }
    names = %w[volunteer_wipe dashboard_wipe]
    expect([tools.keys & names, *names.map { |name| call(name) }]).to match([[], be_an_unknown_tool, be_an_unknown_tool])

    on_volunteers { mcp_action :wipe, kind: :collection, description: "Wipe" }
    register { ActiveAdmin.register_page("Dashboard") { mcp_action :wipe, kind: :page, description: "Wipe" } }
    expect(names.map { |name| call(name) }).to all(include("status" => 200))
  end

  it "take a page and its actions away with mcp false" do
    expect { register { ActiveAdmin.register_page("Dashboard") { mcp false } } }
      .to change { tools.keys.grep(/dashboard/).size }.from(2).to(0)
  end

  it "cannot take a page's own tool name, or a param that a batch is sent with" do
    flagging_action(tool_name: "dashboard_page")
    on_volunteers { batch_action(:many, mcp: { description: "Many", params: { batch_action: {} } }) { head :ok } }

    expect(mistakes).to include(/dashboard_page.*built-in/, /cannot be named "batch_action"/)
    expect([call("dashboard_page"), tools]).to match([include("text"), exclude("volunteer_many")])
  end

  it "make an array's items strings, unless they say otherwise" do
    echo_action(tags: { type: :array })

    expect(properties("volunteer_probe")["tags"]).to eq("type" => "array", "items" => { "type" => "string" })
    expect(call("volunteer_probe", tags: [1, "a"])["data"]).to eq("tags" => %w[1 a])
  end
end
