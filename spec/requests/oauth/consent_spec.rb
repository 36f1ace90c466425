# frozen_string_literal: true

RSpec.describe "An OAuth client's consent page" do
  it "is behind the admin's own sign-in, which comes back to it" do
    get authorization_url(state: "s" * 1480, other: ["x"] * 100)
    2.times { follow_redirect! }
    sign_in coordinator
    follow_redirect!

    expect(page_text).to match(/App Helper Published by Unknown.*Sends you back to app.example Acts as coordinator@example.com/i)
    expect(response.headers["X-Frame-Options"]).to eq("DENY")
  end

  it "comes back where the admin only sends strangers to the home page" do
    ActiveAdmin::BaseController.define_method(:admins_only) { current_admin_user || redirect_to("/") }
    undo << -> { ActiveAdmin::BaseController.remove_method(:admins_only) }
    change_namespace(authentication_method: :admins_only)
    get authorization_url
    follow_redirect!
    expect(response.location).to end_with("/admin/login")

    sign_in coordinator
    follow_redirect!
    expect(page_text).to match(/Sends you back to app.example/i)
  end

  it "is not for a user whom the admin turns away" do
    sign_in departed

    expect([authorize, response.status]).to eq([nil, 403])
  end

  context "when the user is signed in" do
    before { sign_in admin }

    it "sends back a code for what was chosen, with the state and the issuer" do
      authorize
      reply = answer_consent(:allow, grant: { access: "read", resources: ["", "Volunteer"] })

      expect([response.status, reply]).to match([303, { "code" => be_present, "state" => "a b&c", "iss" => issuer }])
      expect(redeem(reply["code"])).to include("scope" => "read")
      expect(grants.sole).to have_attributes(user: admin, name: "Helper", scopes: %w[read], resources: %w[Volunteer])
    end

    it "takes the choice from the user alone, and the server from the authorization endpoint alone" do
      authorize(mcp_server: "http://www.example.com/other")
      address = request.fullpath
      expect(page_text).to include("At #{issuer} ")
      expect([get(address.sub("mcp_server=", "mcp_server=A")), page_text]).to match([400, /Start from the client/])

      get "#{address}&grant[access]=write&grant[resources][]="
      answer_consent(:allow, grant: { access: "read", resources: %w[Skill] })
      expect(grants.sole).to have_attributes(scopes: %w[read], resources: %w[Skill], audience: issuer)
    end

    it "offers only reading in read_only mode" do
      configure(read_only: true)

      expect(authorize || html.css("select option").pluck("value")).to eq(%w[read])
    end

    it "says what to run before the migration" do
      client_id

      expect(without_table("mcp_credentials") { authorize || page_text }).to include("db:migrate")
    end

    it "grants nothing on Deny" do
      authorize

      expect([answer_consent(:deny), grants]).to match([include("error" => "access_denied", "state" => "a b&c", "iss" => issuer), be_empty])
    end

    it "ignores scopes that it does not know" do
      asked = ["openid email profile", "openid read", "write admin"]
      offered = asked.map { |scope| authorize(scope:) || html.css("select option").pluck("value") }

      expect(offered).to eq([%w[read write], %w[read], %w[read write]])
      expect(connect(access: "read", scope: "openid email profile")).to include("scope" => "read").and exclude("id_token")
    end

    it "grants no more than the client asked for, and nothing for a bad choice" do
      authorize(scope: "READ offline_access")
      expect(html.css("select option").pluck("value")).to eq(%w[read])

      [{ access: "write" }, { access: "read", resources: %w[Nothing] }, { access: "read", resources: { a: 1 } }, nil, "x"].each do |grant|
        expect([answer_consent(:allow, grant:), response.status, grants.count]).to eq([nil, 422, 0])
      end
      expect(answer_consent(:allow, grant: { access: "read" })).to include("code")
    end

    it "grants nothing to a GET or a forged POST" do
      authorize
      url = html.at_css("form[action*='/allow?']")["action"]

      expect([get(url), post(url, params: { grant: { access: "write" } }), grants.count]).to eq([404, 422, 0])
    end

    it "lets the browser leave under a policy with form-action" do
      policy = ActionDispatch::ContentSecurityPolicy.new { |rules| rules.form_action(:self) && rules.object_src(:none) }
      allow(Rails.application).to receive(:env_config)
        .and_return(Rails.application.env_config.merge("action_dispatch.content_security_policy" => policy))

      expect([authorize, response.headers["content-security-policy"]]).to eq([nil, "object-src 'none'"])
      expect(get("/admin/mcp") && response.headers["content-security-policy"]).to include("form-action")
    end

    {
      invalid_request: [{ code_challenge: nil }, { code_challenge_method: nil }, { code_challenge_method: "plain" },
                        { code_challenge: "short" }, { response_type: nil }, { "scope[]": "read" }, { scope: %w[read write] }],
      unsupported_response_type: [{ response_type: "token" }],
      invalid_target: [{ resource: "https://other.example/mcp" }, { resource: [OauthClient::ISSUER, "http://www.example.com/"] },
                       { resource: "not a url" }]
    }.each do |error, faults|
      it "sends back #{error}" do
        expect(faults.map { |fault| authorize(**fault) }).to all(be_an_oauth_error(error).and(include("state" => "a b&c", "iss" => issuer)))
      end
    end

    it "never sends the user to an address that the client did not register" do
      faults = [{ redirect_uri: "https://other.example/callback" }, { redirect_uri: "#{OauthClient::CALLBACK}/more" },
                { redirect_uri: "javascript:alert(1)" }, { redirect_uri: [OauthClient::CALLBACK] * 2 }, { client_id: "nobody" },
                { client_id: nil }, { client_id: "a\0" }]

      expect(faults.map { |fault| [authorize(**fault), response.status, page_text] }).to all(match([nil, 400, /cannot be connected/]))
      expect([get(authorization_url(state: "s" * 2000)), response.parsed_body]).to match([400, be_an_oauth_error(:invalid_request)])
    end

    it "takes a request without what is optional, and any spelling of the resource" do
      expect(connected?(redeem(code(redirect_uri: nil, resource: nil, state: nil), redirect_uri: nil, resource: nil))).to be(true)
      expect(connected?(connect(resource: "HTTP://WWW.example.com:80/mcp/"))).to be(true)
    end

    it "shows a name as text" do
      authorize(client_id: register_client({ client_name: "A &lt;b&gt; \u202Eb", redirect_uris: [OauthClient::CALLBACK] })["client_id"])

      expect(page_text).to include("App A &lt;b&gt; <U+202E>b")
    end
  end
end
