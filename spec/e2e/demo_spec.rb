# frozen_string_literal: true

require "open3"

RSpec.describe "bin/demo --once", :process do
  it "runs a query, records a warning, applies a plan, undoes it and exits" do
    output, status = Open3.capture2e({ "PORT" => "0" }, File.expand_path("../../bin/demo", __dir__), "--once")

    expect(status).to be_success, output
    expect(output).to include('"count":3', '"outcome": "done"', '"model": "VolunteerWarning"')

    replies = output.scan(%r{^==> tools/call (\w+) .*\n(\{.+)$}).drop(1).map { |tool, text| [tool, JSON.parse(text)] }
    before, during, after = replies.filter_map { |_, reply| reply["records"]&.pluck("hours") }
    expect(replies.map(&:first)).to eq(%w[query plan_changes apply_plan query plan_undo apply_plan query])
    expect([before, during, after]).to match([[be >= 100] * 3, [0, 0, 0], before])
  end
end
