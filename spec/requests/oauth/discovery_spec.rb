# frozen_string_literal: true

RSpec.describe "Finding the OAuth server" do
  def fetched(url, **options) = get(url, **options) == 200 ? response.parsed_body : response.status

  def discover(url, **options)
    post url, **options
    resource = fetched(response.headers["www-authenticate"][/resource_metadata="(.*?)"/, 1], **options)
    server = URI(resource["authorization_servers"].sole)
    [resource, fetched("/.well-known/oauth-authorization-server#{server.path}", **options)]
  end

  it "leads from a 401 to the endpoints, all under the mount path" do
    resource, server = discover("/mcp")

    expect(resource).to include("resource" => issuer, "authorization_servers" => [issuer], "scopes_supported" => %w[read write])
    expect(server).to include("issuer" => issuer, "code_challenge_methods_supported" => %w[S256],
                              "token_endpoint_auth_methods_supported" => %w[none], "client_id_metadata_document_supported" => true,
                              "authorization_response_iss_parameter_supported" => true)
    expect(server.select { |key, _| key.end_with?("_endpoint") }.values).to all(start_with("#{issuer}/")).and have_attributes(size: 4)
  end

  it "names the resource as the client spelt it, with a last slash or without" do
    expect(discover("/mcp/?a=b")).to match([include("resource" => "#{issuer}/"), include("issuer" => issuer)])
    expect(discover("/mcp?a=b/").first).to include("resource" => issuer)
  end

  it "lists offline_access for the authorization server alone" do
    expect(discover("/mcp").pluck("scopes_supported")).to eq([%w[read write], %w[read write offline_access]])
  end

  it "has no OpenID document at the root of a host, where clients need none" do
    expect(fetched("/mcp/.well-known/openid-configuration")).to eq(404)
  end

  it "answers at the bare paths too, and for no other path" do
    %w[oauth-protected-resource oauth-authorization-server].each do |name|
      expect(fetched("/.well-known/#{name}")).to eq(fetched("/.well-known/#{name}/mcp")).and be_a(Hash)
      expect(%w[other mcp/more mcpx %22].map { |path| fetched("/.well-known/#{name}/#{path}") }).to all(eq(404))
    end
  end

  it "names the public address behind a proxy that ends TLS" do
    headers = { "X-Forwarded-Proto" => "https", "X-Forwarded-Host" => "admin.example.org" }

    expect(discover("/mcp", headers:))
      .to match([include("resource" => "https://admin.example.org/mcp"), include("issuer" => "https://admin.example.org/mcp")])
  end

  it "takes the hosted clients' origins only while it is on" do
    statuses = -> { %w[https://claude.ai https://chatgpt.com].map { |origin| rpc("ping", headers: { "Origin" => origin }) && response.status } }
    expect(statuses.call).to eq([200, 200])

    configure(oauth: false)
    expect(statuses.call).to eq([403, 403])
  end

  it "has no route, and takes no access token, while it is off" do
    sign_in admin
    tokens = connect
    configure(oauth: false)
    register { nil }
    AdminChanges.settle

    expect(Rails.application.routes.routes.map { |route| route.path.spec.to_s }.grep(/well-known|consent|allow|deny/)).to be_empty
    expect([get(authorization_url), *%w[token register revoke].map { |name| post("/mcp/oauth/#{name}") }]).to all(eq(404))
    expect([connected?(tokens), response.headers["www-authenticate"]]).to match([false, exclude("resource_metadata")])
    expect(get("/admin/mcp") && page_text).to exclude("Connected apps", "Helper")
  end

  context "when it is mounted at the root, and the admin under a locale" do
    let(:issuer) { "http://www.example.com" }

    it "connects" do
      sign_in admin
      AdminChanges.changed = true
      Rails.application.routes.draw do
        devise_for :admin_users, ActiveAdmin::Devise.config
        scope(":locale") { ActiveAdmin.routes(self) }
        mount ActiveadminMcp::Engine => "/"
      end
      ActiveAdmin::BaseController.define_method(:default_url_options) { { locale: "en" } }
      undo << -> { ActiveAdmin::BaseController.remove_method(:default_url_options) }
      reset_catalog

      expect([discover("/").last, connected?(connect)]).to match([include("issuer" => issuer), true])
    end
  end

  context "when it is mounted under an account" do
    let(:issuer) { "http://www.example.com/acme/api/agents" }

    before do
      sign_in admin
      on_every_controller { @account = params.fetch(:account) }
      ActiveAdmin::BaseController.define_method(:default_url_options) { { account: @account.downcase } }
      undo << -> { ActiveAdmin::BaseController.remove_method(:default_url_options) }
      AdminChanges.changed = true
      Rails.application.routes.draw do
        devise_for :admin_users, ActiveAdmin::Devise.config
        scope(":account") { mount(ActiveadminMcp::Engine => "/api/agents") && ActiveAdmin.routes(self) }
      end
      reset_catalog
    end

    it "connects there, and only there" do
      expect(discover(issuer).last).to include("issuer" => issuer)
      tokens = connect

      expect(connected?(tokens)).to be(true)
      expect(rpc("ping", token: tokens["access_token"], path: "/globex/api/agents") && response.status).to eq(401)
      expect(fetched("/.well-known/oauth-authorization-server")).to eq(404)
    end
  end

  it "is at the standard addresses, and names where to revoke" do
    server = discover("/mcp").last
    post "/mcp"

    expect(response.headers["www-authenticate"]).to include('"http://www.example.com/.well-known/oauth-protected-resource/mcp"')
    expect(server).to include("revocation_endpoint" => "#{issuer}/oauth/revoke")
  end
end
