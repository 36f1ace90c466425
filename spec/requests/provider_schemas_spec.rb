# frozen_string_literal: true

# One tool that a provider rejects usually costs the user all of them.
RSpec.describe "The schemas, against Anthropic's and OpenAI's rules" do
  def problems(tool)
    name, root = tool.values_at("name", "inputSchema")
    own = [("bad name" unless name.match?(/\A[a-zA-Z0-9_-]{1,64}\z/)), *(root.keys & %w[anyOf oneOf allOf enum not]),
           ("not an object with properties" unless root["type"] == "object" && root["properties"].is_a?(Hash))]
    [*own, *inner_problems(root)].compact.map { |problem| "#{name}: #{problem}" }
  end

  def inner_problems(schema)
    properties = schema.fetch("properties", {})
    [*properties.keys.grep_v(/\A[a-zA-Z0-9_.-]{1,64}\z/), ("no plain type" unless schema["type"].is_a?(String)),
     ("no items" if schema["type"] == "array" && !schema["items"]), schema["pattern"]&.slice(/\(\?<?[=!]|\\[pP]\{/),
     ("neither open nor closed" if schema["type"] == "object" && schema["additionalProperties"] != !schema.key?("properties")),
     *[*properties.values, schema["items"]].compact.flat_map { |inner| inner_problems(inner) }]
  end

  it "holds for every built-in tool, every kind of param and awkward names, in both eras" do
    scalars = %i[string integer number boolean].index_with { |type| { type: } }
    params = { **scalars, list: { type: :array }, rows: { type: :array, params: { tags: { type: :array }, **scalars } },
                          free: { type: :object }, frees: { type: :array, items: :object }, q: { type: :object },
                          day: { format: :date }, level: { type: :integer, enum: 1..3 }, "a.b-c": { suggestions: -> { %w[x] } } }
    form = { "Reason (why?)" => :text, "post[title]" => :text, "Größe" => %w[S M], "長" * 40 => :text, "x" * 80 => :number }
    register_on(Skill, as: "Very#{"Long" * 20}Skill") do
      collection_action(:everything, method: :post, mcp: { description: "x", params: }) { head :ok }
      collection_action(:nothing, mcp: { description: "x", read_only: true }) { head :ok }
      batch_action("Prüfen & senden!", form: form.first(3).to_h, mcp: { description: "x" }) { head :ok }
      batch_action(:live, form: -> { form.first(3).to_h }, mcp: { description: "x" }) { head :ok }
      batch_action(:too_long, form: -> { form }, mcp: { description: "x" }) { head :ok }
    end
    listings = [rpc("tools/list"), modern_rpc("tools/list")].map { |reply| reply.dig("result", "tools") }

    expect(listings.map { |listed| listed.pluck("name") }).to all(include(*Client::READING_TOOLS, *Client::WRITING_TOOLS))
    expect(listings.first.count { |tool| tool["name"].start_with?("very_long") }).to be >= 4
    expect(listings.flatten.flat_map { |tool| problems(tool) }).to eq([])
  end

  it "says that q and attributes take any key" do
    expect([properties("query")["q"], properties("update")["attributes"]]).to all(include("additionalProperties" => true))
  end

  it "hides a tool whose own names would break them" do
    on_volunteers do
      [{ tool_name: "a.b" }, { params: { "post[title]" => {} } }, { params: { post: { params: { "é" => {} } } } }, {}]
        .each_with_index { |mcp, number| collection_action(:"odd#{number}", mcp: { description: "x", **mcp }) { head :ok } }
    end

    expect(tools.keys.grep(/odd|a\.b/)).to eq(%w[volunteer_odd3])
  end

  it "would notice a schema that breaks them" do
    properties = { "a[b]" => { "type" => "array" }, "c" => { "type" => "string", "pattern" => "(?!x)" } }

    expect(problems("name" => "a.b", "inputSchema" => { "oneOf" => [], "properties" => properties }).size).to eq(7)
  end
end
