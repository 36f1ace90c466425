# frozen_string_literal: true

RSpec.describe "OAuth's codes and tokens" do
  before { sign_in admin }

  let(:other_client) { register_client["client_id"] }

  describe "a code" do
    it "gives tokens, of which only digests are kept" do
      log = StringIO.new
      Rails.logger.broadcast_to(logger = ActiveSupport::Logger.new(log))
      undo << -> { Rails.logger.stop_broadcasting_to(logger) }
      given = code
      tokens = redeem(given)

      expect([tokens, response.headers["cache-control"]])
        .to match([include("token_type" => "Bearer", "expires_in" => 3600, "scope" => "read write"), "no-store"])
      expect([connected?(tokens), log.string + sql("SELECT * FROM mcp_credentials").join])
        .to match([true, exclude(given, *tokens.values_at("access_token", "refresh_token"))])
    end

    it "gives nothing to a faulty request, which does not use it up" do
      given = code(access: "read")
      faults = {
        invalid_request: [{ code_verifier: nil }, { code: nil }, { code: [given] }, { grant_type: nil }, { client_id: nil },
                          { code_verifier: { a: 1 } }, { note: "x" * 20_000 }, { code: "\0" }, { resource: [issuer] }],
        invalid_grant: [{ code_verifier: "w" * 43 }, { code_verifier: OauthClient::CHALLENGE }, { client_id: other_client },
                        { redirect_uri: "https://other.example/" }, { code: "#{given}0" }],
        invalid_client: [{ client_id: "nobody" }], unsupported_grant_type: [{ grant_type: "password" }],
        invalid_target: [{ resource: "https://other.example/mcp" }]
      }
      faults.each do |error, all_of_them|
        expect(all_of_them.map { |fault| [redeem(given, **fault), response.status] })
          .to all(match([be_an_oauth_error(error), error == :invalid_client ? 401 : 400]))
      end
      ["{}", "\xFF=1".b].each do |params|
        post "/mcp/oauth/token", params:, headers: { "Content-Type" => "application/json" }
        expect(response.parsed_body).to be_an_oauth_error(:invalid_request)
      end

      expect(connected?(redeem(given))).to be(true)
    end

    it "lasts a minute" do
      codes = [code, code]

      expect([50, 11].map { |seconds| travel(seconds).then { redeem(codes.shift)["error"] } }).to eq([nil, "invalid_grant"])
    end

    it "ends its grant when it is used again" do
      given = code
      tokens = redeem(given)

      expect([redeem(given), connected?(tokens), refresh(tokens)])
        .to match([be_an_oauth_error(:invalid_grant), false, be_an_oauth_error(:invalid_grant)])
    end

    it "takes the client's id from Basic authentication" do
      post "/mcp/oauth/token", params: { grant_type: "authorization_code", code:, code_verifier: OauthClient::VERIFIER },
                               headers: { "Authorization" => "Basic #{["#{client_id}:"].pack("m0")}" }

      expect(connected?(response.parsed_body)).to be(true)
    end
  end

  it "cannot stand in for one another" do
    tokens = connect
    access, refreshing = tokens.values_at("access_token", "refresh_token")

    expect([code, refreshing].map { |token| connected?("access_token" => token) }).to eq([false, false])
    expect([refresh({ "refresh_token" => access }), redeem(refreshing)]).to all(be_an_oauth_error(:invalid_grant))
  end

  describe "an access token" do
    let!(:tokens) { connect }

    it "lasts an hour" do
      expect([59, 2].map { |minutes| travel(minutes.minutes).then { connected?(tokens) } }).to eq([true, false])
      expect(response.headers["www-authenticate"]).to include('error="invalid_token"', "resource_metadata=", 'scope="read write"')
    end

    it "is good only at the address that it was granted for" do
      expect(rpc("ping", token: tokens["access_token"], path: "http://other.example.com/mcp") && response.status).to eq(401)
    end

    it "costs one lookup and the user, as a bearer token does" do
      counts = [tokens["access_token"], default_token].map { |token| rpc("ping", token:) && statements_during { rpc("ping", token:) }.size }

      expect(counts).to eq([2, 2])
    end

    it "works beside another header or an app's own authentication" do
      configure(auth_header_name: "X-Agent", authentication_method: ->(_request) {})

      expect(connected?(tokens)).to be(true)
    end
  end

  describe "a refresh token" do
    let!(:tokens) { connect }

    it "rotates, and lasts 30 idle days" do
      later = [29, 29, 31].inject([tokens]) { |all, days| travel(days.days).then { [*all, refresh(all.last)] } }

      expect(later.first(3).pluck("refresh_token").uniq.size).to eq(3)
      expect(later.last).to be_an_oauth_error(:invalid_grant)
    end

    it "leaves the client connected when it is sent several times at once" do
      form = { grant_type: "refresh_token", refresh_token: tokens["refresh_token"], client_id: }
      replies = Array.new(4) do
        session = ActionDispatch::Integration::Session.new(Rails.application)
        Thread.new { session.post("/mcp/oauth/token", params: form) && session.response.parsed_body }
      end.map(&:value)

      expect([tokens, *replies].map { |one| connected?(one) }).to all(be(true))
      travel 2.hours
      expect(replies.map { |one| connected?(refresh(one)) }).to all(be(true))
    end

    it "gives a late twin the newest refresh token" do
      newest = refresh(refresh(tokens))

      expect(refresh(tokens)["refresh_token"]).to eq(newest["refresh_token"])
    end

    it "ends the grant when it is used again after two minutes" do
      fresh = refresh(tokens)
      travel 121.seconds

      expect([connected?(fresh), refresh(tokens), connected?(fresh), refresh(fresh)])
        .to match([true, be_an_oauth_error(:invalid_grant), false, be_an_oauth_error(:invalid_grant)])
    end

    it "gives a narrower scope for one access token, and never a wider one" do
      narrow = refresh(tokens, scope: "read")

      expect([narrow, refresh(narrow)].map { |one| tools(token: one["access_token"]).key?("update") }).to eq([false, true])
      wider = refresh(redeem(code(access: "read"), scope: "write"), scope: "read write")
      expect([wider["scope"], tools(token: wider["access_token"])]).to match(["read", include("query").and(exclude("update"))])
    end

    it "echoes offline_access to a client that asked for it, and to no other" do
      asking = connect(scope: "read write offline_access")

      expect([asking, refresh(asking), refresh(tokens)].pluck("scope")).to eq([*["read write offline_access"] * 2, "read write"])
    end

    it "is for its own client and resource" do
      expect([refresh(tokens, client_id: other_client), refresh(tokens, resource: "https://other.example/"), connected?(refresh(tokens))])
        .to match([be_an_oauth_error(:invalid_grant), be_an_oauth_error(:invalid_target), true])
    end
  end

  describe "revocation" do
    %w[access_token refresh_token].each do |kind|
      it "by the #{kind} ends the grant, but not for another client" do
        tokens = connect
        expect([oauth_post(:revoke, token: tokens[kind], client_id: other_client), connected?(tokens)])
          .to match([be_an_oauth_error(:invalid_grant), true])

        expect([oauth_post(:revoke, token: tokens[kind]), connected?(tokens), refresh(tokens)])
          .to match([{}, false, be_an_oauth_error(:invalid_grant)])
      end
    end

    it "is no error for an unknown token" do
      expect([oauth_post(:revoke, token: "unknown"), response.status, oauth_post(:revoke)])
        .to match([{}, 200, be_an_oauth_error(:invalid_request)])
    end
  end
end
