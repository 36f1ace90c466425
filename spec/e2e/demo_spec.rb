# frozen_string_literal: true

require "open3"

RSpec.describe "bin/demo --once", :process do
  it "runs a query, records a warning and exits" do
    output, status = Open3.capture2e({ "PORT" => "0" }, File.expand_path("../../bin/demo", __dir__), "--once")

    expect(status).to be_success, output
    expect(output).to include('"count":3', '"outcome": "done"', '"model": "VolunteerWarning"')
  end
end
