# frozen_string_literal: true

RSpec.describe "OAuth for an app under a sub-URI" do
  include_context "with a sub-URI"

  def fetched(url) = get(url) == 200 ? response.parsed_body : response.status

  def sign_in(user) = submit("#{root}/admin/login", admin_user: { email: user.email, password: "password" })

  it "is found from a 401, without any path outside the app" do
    post issuer
    resource = fetched(response.headers["www-authenticate"][/resource_metadata="(.*?)"/, 1])
    server = fetched("#{issuer}/.well-known/openid-configuration")

    expect(resource).to include("resource" => issuer, "authorization_servers" => [issuer])
    expect(server).to include("issuer" => issuer, "token_endpoint" => "#{issuer}/oauth/token",
                              "id_token_signing_alg_values_supported" => [])
    expect([fetched(server["jwks_uri"]), fetched("/.well-known/oauth-authorization-server#{root}/mcp")]).to eq([{ "keys" => [] }, 404])
  end

  it "has RFC 8414's document within the app, for a proxy to lead to" do
    expect(["", "/mcp"].map { |mount| fetched("#{root}/.well-known/oauth-authorization-server#{mount}") })
      .to all(include("issuer" => issuer))
  end

  it "gives the endpoint's URL on the MCP page" do
    sign_in admin
    get "#{root}/admin/mcp"

    expect(html.at_css("#url").text.strip).to eq(issuer)
  end

  it "gives a token for that URL, whose results link into the app" do
    sign_in admin
    token = refresh(connect)["access_token"]
    result = call("show", { resource: "Volunteer", id: volunteer.id }, { token:, path: issuer })

    expect(result.to_json).to include("http://www.example.com#{root}/admin/volunteers/#{volunteer.id}")
    expect(grants.sole.audience).to eq(issuer)
  end
end
