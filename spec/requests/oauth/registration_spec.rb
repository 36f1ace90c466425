# frozen_string_literal: true

RSpec.describe "Registering an OAuth client" do
  def clients = internal(:Client).all

  flow = { grant_types: %w[authorization_code refresh_token], response_types: %w[code], token_endpoint_auth_method: "none" }
  {
    "claude.ai" => [{ client_name: "Claude", redirect_uris: %w[https://claude.ai/api/mcp/auth_callback], scope: "claudeai", **flow,
                      token_endpoint_auth_method: "client_secret_post" }, "https://claude.ai/api/mcp/auth_callback"],
    "Claude Code" => [{ client_name: "Claude Code (admin)", redirect_uris: %w[http://localhost:51234/callback], application_type: "native",
                        **flow }, "http://localhost:60001/callback"],
    "ChatGPT" => [{ client_name: "ChatGPT", redirect_uris: %w[https://chatgpt.com/connector_platform_oauth_redirect], **flow },
                  "https://chatgpt.com/connector_platform_oauth_redirect"],
    "Cursor" => [{ client_name: "Cursor", logo_uri: nil, **flow,
                   redirect_uris: %w[cursor://anysphere.cursor-mcp/oauth/callback https://www.cursor.com/agents/mcp/oauth/callback
                                     http://localhost:8787/callback] }, "cursor://anysphere.cursor-mcp/oauth/callback"],
    "VS Code" => [{ client_name: "Visual Studio Code", redirect_uris: %w[https://vscode.dev/redirect http://127.0.0.1:33418/], **flow,
                    grant_types: %w[authorization_code refresh_token urn:ietf:params:oauth:grant-type:device_code] },
                  "http://127.0.0.1:50123/"]
  }.each do |name, (metadata, redirect_uri)|
    it "takes a request shaped like that of #{name}, which then connects" do
      client = register_client(metadata)
      expect([response.status, client]).to match([201, include("redirect_uris" => metadata[:redirect_uris], **flow.stringify_keys)])

      sign_in admin
      own = { client_id: client["client_id"], redirect_uri: }
      given = code(**own)
      expect(response.location).to start_with("#{redirect_uri}?code=")
      expect(connected?(redeem(given, **own))).to be(true)
    end
  end

  it "refuses a redirect address that is not HTTPS or loopback" do
    lists = [%w[javascript:alert(1)], [OauthClient::CALLBACK, "data:text/html,x"], %w[http://app.example/], [], nil, OauthClient::CALLBACK,
             [7], [OauthClient::CALLBACK] * 21]

    expect(lists.map { |redirect_uris| [register_client({ redirect_uris: }), response.status] })
      .to all(match([be_an_oauth_error(:invalid_redirect_uri), 400]))
    expect(clients).to be_empty
  end

  it "refuses markup, wrong types and bodies that are broken or too large" do
    faults = [{ client_name: "<img src=x>" }, { client_name: "a\0" }, { client_name: 7 }, { client_name: "x" * 101 }, { scope: [] },
              { grant_types: "authorization_code" }, { grant_types: %w[client_credentials] }, { response_types: %w[token] },
              { note: "x" * 20_000 }].map { |fault| { redirect_uris: [OauthClient::CALLBACK], **fault } }

    expect([*faults, "", "[]", "{", "\xFF".b, "[" * 10_000].map { |body| [register_client(body), response.status] })
      .to all(match([be_an_oauth_error(:invalid_client_metadata), 400]))
    expect(clients).to be_empty
  end

  it "is limited for each address, and for all together" do
    metadata = { redirect_uris: [OauthClient::CALLBACK] }
    from = ->(address) { register_client(metadata, "REMOTE_ADDR" => address) && response.status }
    freeze_time
    expect(Array.new(101) { from.call("192.0.2.1") }.tally).to eq(201 => 100, 429 => 1)
    expect([response.headers["retry-after"], from.call("192.0.2.2")]).to eq(["600", 201])

    travel 61.minutes
    expect(from.call("192.0.2.1")).to eq(201)
    row = clients.last.attributes.except("id")
    clients.insert_all!(Array.new(1999) { |number| row.merge("identifier" => number.to_s) })
    expect(from.call("192.0.2.3")).to eq(429)
  end
end
