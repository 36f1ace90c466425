# frozen_string_literal: true

RSpec.describe "Arguments" do
  def echoed(arguments) = call("volunteer_probe", arguments).then { |result| result["data"] || result }

  before do
    echo_action(
      count: { type: :integer, minimum: 1, maximum: 10 }, amount: { type: :number }, note: {},
      urgent: { type: :boolean }, level: { enum: %i[low high], default: :low }, day: { format: :date },
      at: { format: :date_time }, tags: { type: :array, items: :integer }, extra: { type: :object },
      warning: { type: :object, params: { reason: { required: true } } },
      lines: { type: :array, items: :object, params: { sku: {}, size: {} } }
    )
  end

  it "reach the body as a browser would send them" do
    given = { count: 3, amount: 1.5, note: " a\nb ", urgent: false, tags: [], warning: { reason: 4 }, extra: { a: [true] },
              lines: [{ sku: "a" }, { size: "b" }] }

    expect(echoed(given)).to eq(
      "count" => "3", "amount" => "1.5", "note" => " a\nb ", "urgent" => "false", "level" => "low", "tags" => [],
      "extra" => { "a" => ["true"] }, "warning" => { "reason" => "4" }, "lines" => [{ "sku" => "a" }, { "size" => "b" }]
    )
  end

  it "give the same result when they are sent carelessly" do
    clean = { count: 3, urgent: true, level: "high", day: "2030-01-07", tags: [1, 2], warning: { reason: "x" } }
    careless = { count: " 3.0", urgent: "True", level: " HIGH ", day: " 2030-01-07", tags: '[1, "2"]',
                 warning: '{"reason":"x"}', note: "", amount: nil, at: "" }

    expect(echoed(careless)).to eq(echoed(clean)).and include("count" => "3")
    expect(echoed(clean.to_json)).to eq(echoed(clean))
  end

  it "keep every digit" do
    body = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"volunteer_probe",' \
           '"arguments":{"amount":0.10000000000000000001,"note":12345678901234567890123,"tags":[1e3]}}}'

    expect(post_mcp(body).dig("result", "structuredContent", "data"))
      .to include("amount" => "0.10000000000000000001", "note" => "12345678901234567890123", "tags" => ["1000"])
  end

  it "are refused together, by name, without echoing their values" do
    result = echoed(count: 3.9, amount: "1,5", note: "hunter2\0", urgent: "maybe", day: "03/04/2026", at: "2030-01-07T10:00",
                    tags: [1, "x"], warning: { reasn: "hunter2" }, levle: "low", extra: [])

    expect(result).to fail_with(:invalid_arguments).and exclude("effects")
    expect(result["details"]).to contain_exactly(
      /\Acount must be a whole number/, /\Aamount must be a number/, /\Anote holds a NUL/, /\Aurgent must be true or false/,
      /\Aday must be a real date/, /\Aat must be a real time/, /\Atags\[1\] must be/, /\Awarning.reason is required/,
      /\Awarning.reasn is not an argument. Did you mean "reason"/, /\Alevle .* "level"/, /\Aextra must be an object/
    )
    expect(response.body).not_to include("hunter2")
  end

  it "are held to their bounds and to real dates" do
    expect([{ count: 0 }, { count: 11 }, { day: "2030-02-30" }, { amount: "1e999999999" }].map { echoed(_1)["code"] })
      .to all(eq("invalid_arguments"))
    expect(echoed(count: 10, day: "2028-02-29")).to include("count" => "10")
  end

  it "get a short reply however many are wrong" do
    expect(echoed((1..20_000).to_h { |number| ["unknown_#{number}", 1] })).to fail_with(:invalid_arguments)
    expect(response.body.bytesize).to be < 10_000
  end

  it "pass on a time that is real" do
    expect(echoed(at: "2030-01-07T10:00:00+01:00")).to include("at" => "2030-01-07T10:00:00+01:00")
  end

  it "reach the body under the names of controls that the tool does not have" do
    on_volunteers do
      params = { version: {}, confirm: { type: :boolean } }
      member_action(:pin, method: :post, mcp: { description: "Pin", params: }) { render json: params.keys.map { request.params[_1] } }
    end

    expect(call("volunteer_pin", id: volunteer.id, version: "2", confirm: true)["data"]).to eq(%w[2 true])
  end
end
