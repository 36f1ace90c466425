# frozen_string_literal: true

# An OAuth client, with a browser for its user.
module OauthClient
  ISSUER = "http://www.example.com/mcp"
  CALLBACK = "https://app.example/callback"
  VERIFIER = "v" * 43
  CHALLENGE = Base64.urlsafe_encode64(Digest::SHA256.digest(VERIFIER), padding: false)

  def issuer = ISSUER

  def register_client(metadata = { client_name: "Helper", redirect_uris: [CALLBACK] }, headers = {})
    body = metadata.is_a?(String) ? metadata : JSON.generate(metadata)
    post "#{issuer}/oauth/register", params: body, headers: { "Content-Type" => "application/json", **headers }
    response.parsed_body
  end

  def client_id = @client_id ||= register_client.fetch("client_id")

  def authorization_url(**changes)
    query = { response_type: "code", client_id: changes.fetch(:client_id) { client_id }, redirect_uri: CALLBACK, state: "a b&c",
              code_challenge: CHALLENGE, code_challenge_method: "S256", resource: issuer, **changes }
    "#{issuer}/oauth/authorize?#{URI.encode_www_form(query.compact)}"
  end

  # Gives what the client is sent back with, or nil if the browser stays in the admin.
  def authorize(**changes)
    get authorization_url(**changes)
    follow_redirect!
    sent_back
  end

  def sent_back = response.location&.then { |url| URI.decode_www_form(URI(url).query).to_h }

  def answer_consent(action, **fields)
    form = html.at_css("form[action*='/#{action}?']")
    post form["action"], params: { authenticity_token: form.at_css("[name=authenticity_token]")["value"], **fields }.compact
    sent_back
  end

  def code(access: "write", resources: [""], **changes)
    authorize(**changes)
    answer_consent(:allow, grant: { access:, resources: }).fetch("code")
  end

  def oauth_post(endpoint, **form)
    post "#{issuer}/oauth/#{endpoint}", params: { client_id: form.fetch(:client_id) { client_id }, **form }.compact
    response.parsed_body
  end

  def redeem(code, **changes)
    oauth_post(:token, grant_type: "authorization_code", code:, code_verifier: VERIFIER, redirect_uri: CALLBACK, resource: issuer,
                       **changes)
  end

  def connect(**choices) = redeem(code(**choices))

  def refresh(tokens, **changes) = oauth_post(:token, grant_type: "refresh_token", refresh_token: tokens.fetch("refresh_token"), **changes)

  def connected?(tokens) = rpc("ping", token: tokens.fetch("access_token"), path: issuer).key?("result")

  def grants = ActiveadminMcp::ApiToken.where.not(client_id: nil)

  def be_an_oauth_error(code) = include("error" => code.to_s).and(exclude("code", "access_token", "client_id"))
end

RSpec.configure { |config| config.include OauthClient }
