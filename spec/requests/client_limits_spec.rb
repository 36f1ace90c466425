# frozen_string_literal: true

RSpec.describe "What clients make of the tools" do
  def add_tools(count, name = "step")
    register_on(Skill) { count.times { |n| member_action(:"#{name}#{n}", method: :post, mcp: { description: "Step" }) { head :ok } } }
  end

  def token_form(user) = reset!.then { sign_in(user) } && get("/admin/mcp") && read(html.at_css("#new_token_form"))

  it "is told by doctor and the token form past 80 tools, which a token's resources narrow" do
    room = 80 - tools.size
    add_tools(room)
    expect([tools.size, rake(:doctor, AS: admin.email).first, token_form(admin)]).to match([80, *[exclude("some clients")] * 2])

    add_tools(1, "last")
    expect(rake(:doctor, AS: admin.email))
      .to match([/is offered 81 tools, and some clients take no more than 80\. A token's resources narrow/, 0])
    expect(token_form(admin)).to include("That is 81 tools, and some clients take no more than 80. Tick some resources")
    expect(authorize || page_text).to include("That is 81 tools")
    expect(tools(token: token_for(admin, resources: %w[Volunteer])).size).to be < 80
  end

  it "counts only the tools that the user is offered" do
    add_tools(80)

    expect([token_form(viewer), rake(:doctor, AS: viewer.email).first]).to all(exclude("some clients"))
    expect(token_form(admin)).to include("some clients")
  end

  it "has doctor name a tool whose name passes 40 characters" do
    on_volunteers do
      [40, 41].each { |size| member_action(:"n#{size}", method: :post, mcp: { description: "x", tool_name: "a" * size }) { head :ok } }
    end
    printed, status = rake(:doctor)

    expect([printed.scan(/a+ has \d+ characters.*/), status]).to match([[/\Aa{41} has 41 .* tool_name: of at most 40/], 0])
  end

  it "hints that an action reaches outside the app, unless it has open_world: false" do
    probe_action(open_world: false) { head :ok }
    hints = tools.slice("volunteer_probe", "volunteer_create_warning", "query")
                 .transform_values { |tool| tool.dig("annotations", "openWorldHint") }

    expect(hints).to eq("volunteer_probe" => false, "volunteer_create_warning" => true, "query" => false)
  end

  it "takes only true or false for open_world:" do
    probe_action(open_world: "no") { head :ok }

    expect(mistakes.join).to include("open_world: must be true or false")
  end

  it "tells a read-only connection why a tool is unknown, whether or not there is one" do
    token = token_for(admin, scopes: %w[read])
    refusals = %w[volunteer_create_warning update apply_plan no_such_tool].map { |name| call(name, {}, { token: }) }

    expect(refusals).to all(be_an_unknown_tool.and(include("message" => /This connection is read-only/)))
    expect(call("no_such_tool")).to be_an_unknown_tool.and include("message" => exclude("read-only"))
    configure(read_only: true)
    expect(call("update")).to include("message" => /read-only/)
  end
end
