# frozen_string_literal: true

RSpec.describe "A built-in tool that is added as one file" do
  before do
    load File.expand_path("../fixtures/oldest.rb", __dir__)
    undo << -> { internal(:Tools)::BuiltIns.send(:remove_const, :Oldest) }
    reset_catalog
    create_volunteer(passport_number: "P1234567")
  end

  it "is listed, offered for a resource, and has its arguments checked" do
    expect([tools, describe_resource("Volunteer")["tools"]]).to all(include("oldest"))
    expect(call("oldest", resuorce: "Volunteer")).to fail_with(:invalid_arguments, /Did you mean "resource"/)
  end

  it "has its result redacted" do
    expect(call("oldest", resource: "Volunteer")).to match("resource" => "Volunteer", "story" => start_with("Holds [FILTERED]."))
  end

  it "has its result cut" do
    limits.result_bytes = 500
    result = call("oldest", resource: "Volunteer")

    expect([result["truncated"], result.to_json.bytesize]).to match([[{ "field" => "story" }], be <= 500])
  end

  it "has its name reserved" do
    probe_action(tool_name: "oldest") { head :ok }

    expect(mistakes).to include(/oldest: Its name is that of a built-in tool/)
  end
end
