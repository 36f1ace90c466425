# frozen_string_literal: true

require "resolv"
require "webmock"

RSpec.describe "A client metadata document" do
  include WebMock::API

  let(:client_id) { "https://client.example/#{SecureRandom.hex}.json" }
  let(:metadata) do
    { client_id:, client_name: "Documented", redirect_uris: [OauthClient::CALLBACK], token_endpoint_auth_method: "private_key_jwt",
      token_endpoint_auth_methods_supported: %w[none private_key_jwt],
      grant_types: %w[authorization_code refresh_token urn:ietf:params:oauth:grant-type:jwt-bearer] }
  end

  # No name is looked up, and no connection is opened.
  around do |example|
    WebMock.enable!
    example.run
  ensure
    WebMock.reset!
    WebMock.disable!
  end

  before do
    resolve_to "93.184.216.34"
    sign_in admin
  end

  def resolve_to(*addresses) = allow(Resolv).to(receive(:getaddresses).and_return(addresses))

  def serve(body = metadata, **reply) = stub_request(:get, client_id).to_return(body: body.is_a?(String) ? body : body.to_json, **reply)

  def fetches = WebMock::RequestRegistry.instance.requested_signatures.hash.values.sum

  def refusal(**changes) = authorize(**changes) || (page_text if response.status == 400)

  it "stands in for a registration, and is fetched once" do
    serve
    authorize
    expect(page_text).to match(/App Documented Published by client.example Sends you back to app.example/i)

    expect([connected?(refresh(connect)), fetches, internal(:Client).count]).to eq([true, 1, 0])
  end

  it "is not fetched for a stranger" do
    serve
    reset!
    get authorization_url

    expect([follow_redirect! && response.location, fetches]).to match([%r{/admin/login}, 0])
  end

  it "is not fetched from a private address, or without TLS" do
    serve
    [%w[127.0.0.1], %w[10.0.0.1], %w[::1], []].each do |addresses|
      resolve_to(*addresses)
      expect(refusal).to include("public address", "invalid_client")
    end
    ids = %w[http://client.example/a https://client.example https://u@client.example/a https://client.example/../a
             https://client.example/a#b]

    expect([ids.map { |id| refusal(client_id: id) }, fetches]).to match([all(include("not registered")), 0])
  end

  it "follows no redirect" do
    serve("", status: 302, headers: { "Location" => "https://other.example/" })

    expect([refusal, fetches]).to match([/HTTP 302/, 1])
  end

  it "is refused when it is large or slow" do
    serve({ **metadata, note: "x" * 6000 })
    expect(refusal).to include("larger than 5120 bytes")

    stub_const("ActiveadminMcp::Oauth::ClientDocument::SECONDS", 0.05)
    stub_request(:get, client_id).to_return { sleep }
    expect(refusal).to include("could not be fetched")
  end

  it "is refused if the client would only prove itself with a key or a secret" do
    [["private_key_jwt", nil], ["client_secret_post", nil], [nil, %w[private_key_jwt]]].each do |method, methods|
      serve(metadata.merge(token_endpoint_auth_method: method, token_endpoint_auth_methods_supported: methods))
      expect(refusal).to include("must offer the token_endpoint_auth_method none")
    end

    serve(metadata.except(:token_endpoint_auth_method, :token_endpoint_auth_methods_supported))
    expect(connected?(connect)).to be(true)
  end

  it "is refused, and not remembered, while it is unsound" do
    [{ client_id: "https://other.example/a" }, { client_name: nil }, { client_name: "<b>" }, { redirect_uris: %w[javascript:a] }]
      .each { |fault| expect(serve(metadata.merge(fault)) && refusal).to include("cannot be connected") }
    expect(serve("<html>") && refusal).to include("JSON object")

    serve
    expect([refusal(redirect_uri: "https://other.example/"), connected?(connect)]).to match([/redirect_uri/, true])
  end
end
