# frozen_string_literal: true

RSpec.describe "The view, as the server offers it" do
  let(:uri) { "ui://admin/view" }

  def links_in(reply) = reply.fetch("result").dig("_meta", "activeadmin_mcp/links")

  def links(resource, **arguments) = links_in(rpc("tools/call", { name: "query", arguments: { resource:, **arguments } }))

  def url(path) = "http://www.example.com/admin/#{path}"

  it "is the one resource, and is named by the tools that it draws" do
    named = tools.select { |_, tool| tool.dig("_meta", "ui", "resourceUri") == uri }.keys

    expect(named).to match_array(%w[query aggregate create update destroy add_comment plan_changes show_plan apply_plan plan_undo])
    expect(rpc("initialize").dig("result", "capabilities")).to include("resources" => {})
    expect(rpc("resources/list").dig("result", "resources")).to match([include("uri" => uri, "mimeType" => "text/html;profile=mcp-app")])
    expect(rpc("resources/templates/list")["result"]).to eq("resourceTemplates" => [])
  end

  it "is one page, for any token and for no stranger" do
    page = rpc("resources/read", { uri: }, token: token_for(viewer, scopes: %w[read])).dig("result", "contents", 0, "text")

    expect(page).to start_with("<!DOCTYPE html>").and include("ui/initialize")
    expect(Nokogiri::HTML5(page).css("[src], [href]")).to be_empty
    expect(rpc("resources/read", { uri: }, token: nil).then { response.status }).to eq(401)
  end

  it "is shipped in the gem" do
    root = File.expand_path("../..", __dir__)
    parts = Dir.glob("lib/activeadmin_mcp/ui/view/*", base: root)

    expect(Gem::Specification.load("#{root}/activeadmin_mcp.gemspec").files).to include(*parts.presence)
  end

  it "refuses another resource with each era's code, and a header that names another" do
    replies = [rpc("resources/read", { uri: "ui://other" }), modern_rpc("resources/read", { uri: "ui://other" }), rpc("resources/read"),
               modern_rpc("resources/read", { uri: }, headers: { "Mcp-Name" => "ui://other" }), modern_rpc("resources/read", { uri: })]

    expect(replies.map { |reply| reply.dig("error", "code") }).to eq([-32_002, -32_602, -32_602, -32_020, nil])
  end

  describe "a row's link" do
    it "is beside the result, in the rows' order, in either format and without the id among the fields" do
      expected = [outsider, volunteer].sort_by(&:id).map { |one| url("volunteers/#{one.id}") }

      expect([links("Volunteer", order: "id_asc"), links("Volunteer", order: "id_asc", format: "table", fields: %w[name])])
        .to eq([expected] * 2)
      expect(query("Volunteer").to_json).to exclude("/admin/")
    end

    it "has the slug, and each record's own parent, and opens in a browser" do
      shifts = [create_shift, create_shift(team: front_desk)]
      expected = shifts.map { |shift| url("teams/#{shift.team.slug}/shifts/#{shift.id}") }

      expect(links("Team", order: "id_asc")).to eq([kitchen, front_desk].map { |team| url("teams/#{team.slug}") })
      expect([links("Shift", order: "id_asc"), links("Shift", parent_id: front_desk.id)]).to eq([expected, expected.last(1)])
      sign_in admin
      expect(expected.map { |one| get(one) }).to eq([200, 200])
    end

    it "costs no statement for each parent" do
      count = -> { statements_during { links("Shift") }.size }
      [kitchen, front_desk].each { |team| create_shift(team:) }
      few = Array.new(2) { count.call }.last
      5.times { |number| create_shift(team: Team.create!(name: "Team #{number}")) }

      expect(count.call).to eq(few)
    end

    it "is left out with a row that did not fit" do
      insert_volunteers(30) { {} }
      limits.result_bytes = 2000
      kept = queried("Volunteer")

      expect(kept.size).to be < 25
      expect(links("Volunteer")).to eq(kept.map { |id| url("volunteers/#{id}") })
    end

    it "is left out where it would tell a hidden value, or lead nowhere" do
      kitchen
      volunteer
      allow_any_instance_of(Volunteer).to receive(:to_param) { |one| "#{one.id}-#{one.name.parameterize}" }
      expect(links("Volunteer")).to eq([url("volunteers/#{volunteer.id}-volunteer-1")])

      on_volunteers { mcp hide: %i[name] }
      expect([links("Volunteer"), queried("Volunteer")]).to eq([nil, [volunteer.id]])
    end

    it "goes to a modern client only if it has views" do
      volunteer
      ask = lambda do |capabilities|
        meta = { "io.modelcontextprotocol/protocolVersion" => Client::MODERN, "io.modelcontextprotocol/clientCapabilities" => capabilities }
        modern_rpc("tools/call", { name: "query", arguments: { resource: "Volunteer" }, _meta: meta })
      end
      with, without = [{ extensions: { "io.modelcontextprotocol/ui" => { mimeTypes: ["text/html;profile=mcp-app"] } } }, {}].map(&ask)

      expect([links_in(with), links_in(without)]).to eq([[url("volunteers/#{volunteer.id}")], nil])
      expect(with["result"]["_meta"]).to include("io.modelcontextprotocol/serverInfo")
      expect(with["result"].except("_meta")).to eq(without["result"].except("_meta"))
    end

    it "comes with a plan's items" do
      arguments = { tool: "update", arguments: { resource: "Volunteer", attributes: { hours: 3 } }, ids: [volunteer.id, 0] }

      expect(links_in(rpc("tools/call", { name: "plan_changes", arguments: }))).to eq([url("volunteers/#{volunteer.id}"), nil])
    end
  end
end
