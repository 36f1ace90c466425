# frozen_string_literal: true

RSpec.describe "What a model must read" do
  def bytes(value) = JSON.generate(value).bytesize

  def instructions(**options) = rpc("initialize", { protocolVersion: "2025-11-25" }, **options).dig("result", "instructions")

  let(:built_ins) { catalog.built_ins.map(&:tool_name) }
  let(:read_token) { token_for(admin, scopes: %w[read]) }

  it "has all the built-in tools in under 14 KB" do
    on_events { mcp dry_run: true }
    definitions = tools.fetch_values(*built_ins)

    expect(bytes(definitions)).to be < 14_000
  end

  it "has each action in at most 300 bytes beyond its description and its params" do
    overheads = tools.except(*built_ins).transform_values do |tool|
      own = tool.dig("inputSchema", "properties").except("idempotency_key")
      bytes(tool) - tool["description"].bytesize - bytes(own) - bytes(tool.dig("inputSchema", "required").to_a) - tool["name"].size
    end

    expect(overheads.values).to be_many.and all(be <= 300)
  end

  it "has instructions that any client reads whole, and that lead to search, tables and plans" do
    expect(instructions).to include("search", 'format: "table"', "plan_changes").and have_attributes(size: be < 2048)
  end

  it "has each resource's tabs in the list of resources, so that the default one is no surprise" do
    listed = call("list_resources")["resources"].index_by { |resource| resource["name"] }

    expect(listed.values_at("Volunteer", "Skill"))
      .to match([include("scopes" => %w[active pending suspended all], "default_scope" => "active"), exclude("scopes")])
  end

  it "has nothing about writing for a read token" do
    expect(tools(token: read_token).keys & built_ins).to eq(Client::READING_TOOLS)
    expect([instructions(token: read_token), describe_resource("Event", token: read_token)["tools"]])
      .to all(exclude("plan_changes", "describe_form"))
  end

  it "names the resources that take dry_run, and offers it nowhere else" do
    expect(properties("update")).to exclude("dry_run")
    [Event, Volunteer].each { |model| register_on(model) { mcp dry_run: true } }

    expect(%w[update destroy].map { |tool| properties(tool).dig("dry_run", "description") })
      .to match([/For Event, Volunteer\z/, /For Event\z/])
    expect(properties("update", token: token_for(admin, resources: %w[Volunteer Skill])).dig("dry_run", "description"))
      .to end_with("For Volunteer")
    expect(properties("update", as: viewer)).to exclude("dry_run")
  end
end
