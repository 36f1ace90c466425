# frozen_string_literal: true

RSpec.describe "Registering an OAuth client" do
  def clients = internal(:Client).all

  it "leaves out the redirect addresses that it cannot use, and sends nobody to them" do
    others = %w[vscode://publisher.extension/callback data:text/html,x http://app.example/]
    client = register_client({ redirect_uris: [*others, OauthClient::CALLBACK] })
    expect([response.status, client["redirect_uris"]]).to eq([201, [OauthClient::CALLBACK]])

    sign_in admin
    @client_id = client["client_id"]
    expect(others.map { |redirect_uri| [authorize(redirect_uri:), response.status] }).to all(eq([nil, 400]))
    expect(connected?(connect)).to be(true)
  end

  it "refuses a client with no redirect address that is HTTPS or loopback" do
    lists = [%w[javascript:alert(1)], %w[vscode://a.b/c data:text/html,x], %w[http://app.example/], [], nil, OauthClient::CALLBACK,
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
