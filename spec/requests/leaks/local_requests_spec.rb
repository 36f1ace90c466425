# frozen_string_literal: true

RSpec.describe "A task in an app whose middleware picks the tenant" do
  before do
    [volunteer, outsider]
    stack = Rails.application.app
    tenancy = lambda do |env|
      team = Team.find_by(slug: env["HTTP_HOST"][/[^.]+/]) or next [404, {}, []]
      Thread.current[:team] = team.id
      stack.call(env).tap { Thread.current[:team] = nil }
    end
    allow(Rails.application).to receive(:app).and_return(tenancy)
    probe_action(:collection, params: { like: { suggestions: -> { Volunteer.where(team: Thread.current[:team]).pluck(:name) } } }) { nil }
  end

  after { Thread.current[:team] = nil }

  def suggested(host)
    listing = JSON.parse(rake(:tools, FORMAT: "json", AS: admin.email, HOST: host).first)
    listing["tools"].find { |tool| tool["name"] == "volunteer_probe" }.dig("inputSchema", "properties", "like", "examples")
  end

  it "reaches the tenant of HOST=, with or without a scheme and a port" do
    expect(["kitchen.example.com", " https://front-desk.example.com:8443 "].map { |host| suggested(host) })
      .to eq([[volunteer.name], [outsider.name]])
  end

  it "makes all of the doctor's checks in that tenant" do
    on_every_controller { head :forbidden unless Thread.current[:team] == Team.find_by!(slug: "kitchen").id }

    expect(rake(:doctor, AS: admin.email, HOST: "kitchen.example.com").first).to exclude("is offered no tools")
    expect(rake(:doctor, AS: admin.email, HOST: "front-desk.example.com").first).to include("is offered no tools")
  end

  it "does nothing where the middleware knows no such host" do
    expect(rake(:token, AS: admin.email)).to match([/middleware answered 404.*HOST=/, 1])
    expect(rake(:token, AS: admin.email, HOST: "not a host")).to match([/HOST must be/, 1])
    expect(ActiveadminMcp::ApiToken.count).to eq(0)
  end
end
