# frozen_string_literal: true

RSpec.describe "Tokens" do
  let(:token) { ActiveadminMcp::ApiToken.create!(user: admin, name: "Laptop") }

  def ping_status(raw = token.raw_token, **options) = rpc("ping", token: raw, **options) && response.status

  it "are shown once and stored as a digest" do
    expect(token.raw_token).to match(/\Aaamcp_\h{64}\z/)
    expect(ActiveadminMcp::ApiToken.sole).to have_attributes(
      raw_token: nil, token_digest: Digest::SHA256.hexdigest(token.raw_token), scopes: %w[read write], resources: nil
    )
  end

  it "are required, with a challenge" do
    expect([ping_status(nil), response.headers["www-authenticate"]]).to match([401, start_with("Bearer ").and(exclude("error"))])
    expect([ping_status("aamcp_\xFF"), response.headers["www-authenticate"]]).to match([401, /error="invalid_token"/])
    expect(ping_status(token.token_digest)).to eq(401)
    expect(ping_status(nil, headers: { "Authorization" => " bearer  #{token.raw_token} " })).to eq(200)
  end

  it "are not replaced by a browser's session" do
    sign_in admin

    expect(ping_status(nil)).to eq(401)
    expect(call("volunteer_flag", { id: volunteer.id }, as: viewer)).to be_an_unknown_tool
  end

  {
    "it is revoked" => -> { token.revoke! },
    "it expires" => -> { travel 2.hours },
    "its user is deleted" => -> { admin.destroy! },
    "its user is locked" => -> { admin.lock_access!(send_instructions: false) },
    "user_class comes to mean another model" => -> { configure(user_class: "Volunteer") }
  }.each do |event, happen|
    it "stop working when #{event}" do
      token.update!(expires_at: 1.hour.from_now)

      expect { instance_exec(&happen) }.to change { ping_status }.from(200).to(401)
    end
  end

  it "note their last use, at most once a minute" do
    expect { ping_status }.to change { token.reload.last_used_at }.from(nil)
    expect { ping_status }.not_to(change { token.reload.last_used_at })
  end

  it "refuse settings that would mean more than was asked" do
    { scopes: %w[read admin], expires_at: "in a week", user: volunteer }.each do |name, value|
      expect { token_for(admin, name => value) }.to raise_error(ActiveRecord::RecordInvalid, /#{name.to_s.humanize}/)
    end
    expect(ActiveadminMcp::ApiToken.create!(user: admin, scopes: " Read, write").scopes).to eq(%w[read write])
  end

  it "with the read scope see only read-only tools" do
    reader = token_for(admin, scopes: %w[read])

    expect(tools(token: reader).keys)
      .to match_array(Client::READING_TOOLS + %w[dashboard_page shift_upcoming volunteer_warning_history volunteer_hours_report])
    expect(call("volunteer_flag", { id: volunteer.id }, token: reader)).to be_an_unknown_tool
    expect(volunteer.reload).not_to be_flagged
    expect(call("volunteer_warning_history", { id: volunteer.id }, token: reader)).to be_done
  end

  it "with resources reach only those, however they are spelled" do
    narrow = token_for(admin, resources: ["volunteers", "Recruiting::Applicant"])

    expect(action_tools(token: narrow)).to all(start_with("volunteer_").or(eq("recruiting_applicant_accept")))
    expect(call("shift_cancel", { id: create_shift.id }, token: narrow)).to be_an_unknown_tool
    expect(call("volunteer_flag", { id: volunteer.id }, token: narrow)).to be_done
    expect(tools(token: token_for(admin, resources: []))).to be_empty
  end

  it "are not offered the names of tools that they cannot use" do
    expect(call("volunteer_flg")["message"]).to include('"volunteer_flag"')
    expect(call("volunteer_flg", {}, token: token_for(admin, scopes: %w[read]))["message"]).not_to include("volunteer_flag")
  end

  it "cannot write at all under config.read_only" do
    configure(read_only: true)

    expect(tools.values).to be_present.and all(include("annotations" => include("readOnlyHint" => true)))
    expect(call("volunteer_flag", id: volunteer.id)).to be_an_unknown_tool
  end

  it "can come in another header" do
    configure(auth_header_name: "X-Mcp-Token")

    expect(ping_status).to eq(401)
    expect(ping_status(nil, headers: { "X-Mcp-Token" => "Bearer #{token.raw_token}" })).to eq(200)
  end

  it "can be replaced by a callable" do
    configure(authentication_method: ->(request) { AdminUser.find_by(email: request.headers["X-Proxy-User"]) })

    expect(ping_status).to eq(401)
    expect(call("volunteer_flag", { id: volunteer.id }, token: nil, headers: { "X-Proxy-User" => admin.email })).to be_done
  end

  it "are never reachable, even if the app registers them" do
    register_on(ActiveadminMcp::ApiToken, as: "Key") { member_action(:renew, mcp: { description: "Renew" }) { head :ok } }

    expect(tools.keys).to include("volunteer_flag").and exclude("key_renew")
  end

  it "stop working when their user is inactive for a reason of the app's own" do
    expect { AdminUser.define_method(:active_for_authentication?) { false } }.to change { ping_status }.from(200).to(401)
  ensure
    AdminUser.remove_method(:active_for_authentication?)
  end
end
