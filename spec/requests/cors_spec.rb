# frozen_string_literal: true

RSpec.describe "A client in a web page" do
  let(:origin) { "https://console.example" }

  before { configure(allowed_origins: [origin]) }

  def cors = response.headers.to_h.transform_keys(&:downcase).select { |name, _| name.start_with?("access-control-") }

  def preflight(path, verb, from)
    process(:options, path, headers: { "Origin" => from, "Access-Control-Request-Method" => verb,
                                       "Access-Control-Request-Headers" => "authorization,mcp-protocol-version" })
    [response.status, cors]
  end

  def be_readable = include("access-control-allow-origin" => origin).and(exclude("access-control-allow-credentials"))

  { "/mcp" => "POST", "/mcp/oauth/token" => "POST", "/mcp/oauth/register" => "POST", "/mcp/oauth/revoke" => "POST",
    "/mcp/files/key" => "GET", "/mcp/uploads/key" => "PUT", "/.well-known/oauth-protected-resource/mcp" => "GET",
    "/.well-known/oauth-authorization-server/mcp" => "GET", "/.well-known/oauth-authorization-server" => "GET" }.each do |path, verb|
    it "passes the preflight for #{path} without a token, from an allowed origin alone" do
      asked = { "access-control-allow-methods" => verb, "access-control-allow-headers" => "Authorization, *" }

      expect(preflight(path, verb, origin)).to match([204, be_readable.and(include(asked))])
      expect(["https://other.example", "#{origin}.example", "null"].map { |other| preflight(path, verb, other) }).to all(eq([403, {}]))
    end
  end

  it "can read the challenge, and then a reply" do
    rpc("ping", token: nil, headers: { "Origin" => origin })
    expect([response.status, cors]).to match([401, be_readable.and(include("access-control-expose-headers" => /WWW-Authenticate/))])

    expect([rpc("ping", headers: { "Origin" => origin }), cors, response.headers["vary"]])
      .to match([include("result"), be_readable, /Origin/])
    expect([nil, "https://other.example"].map { |other| rpc("ping", headers: { "Origin" => other }) && cors }).to all(be_empty)
  end

  it "can read OAuth's answers and refusals" do
    expect([register_client({ redirect_uris: [OauthClient::CALLBACK] }, "Origin" => origin), cors])
      .to match([include("client_id"), be_readable])
    expect([post("/mcp/oauth/token", headers: { "Origin" => origin }), cors]).to match([400, be_readable])
    expect([get("/.well-known/oauth-protected-resource/mcp", headers: { "Origin" => "https://other.example" }), cors]).to eq([200, {}])
  end

  it "can send a file and fetch one" do
    probe_action { send_data "a,b", filename: "list.csv" }
    put request_upload["upload_url"], params: "text", headers: { "Origin" => origin }
    expect([response.status, cors]).to match([200, be_readable])

    get probe.dig("file", "url"), headers: { "Origin" => origin, "Authorization" => "Bearer #{default_token}" }
    expect([response.body, cors]).to match(["a,b", be_readable])
  end

  it "gets nothing from the admin's own pages" do
    sign_in admin
    get "/admin/mcp", headers: { "Origin" => origin }

    expect([response.status, cors]).to eq([200, {}])
  end
end
