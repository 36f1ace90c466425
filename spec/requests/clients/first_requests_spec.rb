# frozen_string_literal: true

require_relative "profiles"

RSpec.describe "A client's own requests" do
  include_context "with a server of client documents"

  let(:url) { "#{issuer}#{profile[:slash]}" }
  let(:modern) { profile[:version] == Client::MODERN }
  let(:ids) { (profile[:first_id]..).each }
  let(:challenge) do
    if profile[:probe]
      process(profile[:probe], url)
    else
      send_request(nil, modern ? "server/discover" : "initialize")
    end
    expect(response.status).to eq(401)
    response.headers["www-authenticate"].scan(/(\w+)="(.*?)"/).to_h
  end

  let(:server) do
    get challenge.fetch("resource_metadata")
    expect(response.parsed_body["resource"]).to eq(url)
    path = URI(response.parsed_body["authorization_servers"].first).path
    addresses = %W[/.well-known/oauth-authorization-server#{path} /.well-known/openid-configuration#{path}
                   #{path}/.well-known/openid-configuration]
    addresses.find { |address| get(address) == 200 } && response.parsed_body
  end

  let(:client_id) do
    next documents.publish(profile[:document]) if profile[:document] && server["client_id_metadata_document_supported"]

    post server.fetch("registration_endpoint"), params: profile[:registration], as: :json
    expect([response.status, response.parsed_body]).to match([201, include("token_endpoint_auth_method" => "none")])
    response.parsed_body.fetch("client_id")
  end

  let(:scope) do
    asked = profile[:scopes] == :server ? server["scopes_supported"] : challenge["scope"].split
    (asked | (profile[:offline] ? server["scopes_supported"] & %w[offline_access] : [])).join(" ")
  end

  before do
    trust_documents
    take_loopback_for_public
  end

  # The user is not signed in yet.
  def consent(access)
    query = { response_type: "code", client_id:, redirect_uri: profile[:redirect_uri], scope:, state: "s", resource: url,
              code_challenge: OauthClient::CHALLENGE, code_challenge_method: "S256", **profile[:authorization].to_h }
    get "#{server["authorization_endpoint"]}?#{query.to_query}"
    follow_redirect! while response.redirect?
    submit request.url, admin_user: { email: admin.email, password: "password" }
    follow_redirect!
    answer_consent(:allow, grant: { access: }).tap { |reply| expect(reply).to include("state" => query[:state], "iss" => server["issuer"]) }
  end

  def token_request(**form) = post(server["token_endpoint"], params: { client_id:, resource: url, **form }.compact) && response.parsed_body

  def tokens_for(access)
    code = consent(access).fetch("code")
    expect(response.location).to start_with("#{profile[:redirect_uri]}?")
    token_request(grant_type: "authorization_code", code:, redirect_uri: profile[:redirect_uri], code_verifier: OauthClient::VERIFIER)
  end

  def refreshed(tokens)
    token_request(grant_type: "refresh_token", refresh_token: tokens["refresh_token"], scope: (scope if profile[:scope_on_refresh]))
  end

  def headers_for(method, params)
    version = profile[:version] unless profile[:version_header] == false || method == "initialize"
    { "Accept" => "application/json, text/event-stream", "MCP-Protocol-Version" => version, **profile[:headers].to_h,
      **(modern ? { "Mcp-Method" => method, "Mcp-Name" => params[:name] } : {}) }
  end

  def introduction = { protocolVersion: profile[:version], clientInfo: { name: profile[:name], version: "1.0.0" } }

  def send_request(token, method, params = {})
    own = { **introduction, clientCapabilities: profile[:capabilities] }.transform_keys { |key| "io.modelcontextprotocol/#{key}" }
    meta = { **(modern ? own : {}), **(method == "tools/call" ? profile[:meta].to_h : {}) }
    body = message(method, { **params, _meta: meta.presence }.compact, id: (ids.next unless method.start_with?("notifications/")))
    post_mcp(body, token:, path: url, headers: headers_for(method, params))
  end

  def greet(token)
    return expect(send_request(token, "server/discover").dig("result", "supportedVersions")).to include(Client::MODERN) if modern

    reply = send_request(token, "initialize", { **introduction, capabilities: profile[:capabilities] })
    expect(reply["result"]).to include("protocolVersion" => profile[:version])
    expect([send_request(token, "notifications/initialized"), response.status]).to eq([nil, 202])
    expect(get(url, headers: { "Accept" => "text/event-stream", "Authorization" => "Bearer #{token}" })).to eq(405)
  end

  def warn_volunteer(tokens, reason = "Late")
    arguments = { id: volunteer.id.to_s, reason: }
    send_request(tokens["access_token"], "tools/call", { name: "volunteer_create_warning", arguments: })
  end

  shared_examples "a connection" do
    it "goes from the URL alone to a write, and to another after the hour" do
      tokens = tokens_for("write")
      expect(tokens).to include("scope" => scope, "token_type" => "Bearer")
      greet(tokens["access_token"])
      expect(send_request(tokens["access_token"], "tools/list").dig("result", "tools").pluck("name")).to include("volunteer_create_warning")
      expect(profile[:also].to_a.map { |method| send_request(tokens["access_token"], method) })
        .to all(include("result").or(include("error" => include("code" => -32_601))))
      warn_volunteer(tokens)

      travel 61.minutes
      expect(warn_volunteer(tokens) && response.status).to eq(401)
      warn_volunteer(refreshed(tokens), "Absent")
      expect(volunteer.warnings.pluck(:reason, :issued_by_id)).to contain_exactly(["Late", admin.id], ["Absent", admin.id])
    end
  end

  ClientProfiles::ALL.each do |name, sent|
    context "from #{name}" do
      let(:profile) { sent }

      it_behaves_like "a connection"

      it "stays connected and read-only where its user allows only reading" do
        tokens = refreshed(tokens_for("read"))

        expect([tokens["scope"].to_s.split, warn_volunteer(tokens)["error"]])
          .to match([scope.split - %w[write], include("code" => -32_602, "message" => /read-only/)])
        expect(volunteer.warnings).to be_empty
      end
    end
  end

  # Their sources show that they go on to the address below the issuer.
  ["VS Code", "Gemini CLI"].each do |name|
    context "from #{name}, to an app under a sub-URI" do
      include_context "with a sub-URI"

      let(:profile) { ClientProfiles::ALL.fetch(name) }

      it_behaves_like "a connection"
    end
  end
end
