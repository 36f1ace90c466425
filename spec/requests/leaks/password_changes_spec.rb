# frozen_string_literal: true

RSpec.describe "A change of password" do
  it "ends the user's tokens and grants, and nobody else's" do
    sign_in admin
    tokens = [default_token, token_for(viewer)]
    grant = connect
    works = -> { [*tokens.map { |token| ping_status(token:) == 200 }, connected?(grant)] }

    expect { admin.update!(role: :coordinator) }.not_to change(&works).from([true, true, true])
    admin.update!(password: "another")
    expect([works.call, refresh(grant)]).to match([[false, true, false], be_an_oauth_error(:invalid_grant)])
    expect(ping_status(token: token_for(admin))).to eq(200)
  end

  it "shows an unused token as revoked on the MCP page" do
    ActiveadminMcp::ApiToken.create!(user: admin, name: "Reports")
    admin.update!(password: "another")
    admin.update!(password: "password")
    sign_in admin
    get "/admin/mcp"

    expect(page_text).to match(/Reports.*Revoked/)
  end

  it "ends a token that was bound only at its last use" do
    token_record.update_columns(password_fingerprint: nil)
    expect(ping_status).to eq(200)

    admin.update!(password: "another")
    expect(ping_status).to eq(401)
  end

  it "does not concern a user without a password" do
    configure(user_class: "Volunteer")
    token = token_for(volunteer)
    volunteer.update!(name: "Other")

    expect(ping_status(token:)).to eq(200)
  end

  it "counts a first password as a change" do
    admin.update_columns(encrypted_password: "")

    expect { admin.update!(password: "another") }.to change { ping_status }.from(200).to(401)
  end

  it "finds a password in a column of the app's own" do
    extra_table(:wardens) { |t| t.string :password_hash }
    warden = extra_model("Gatekeeper", table: "wardens").create!(password_hash: "one")
    configure(user_class: "Gatekeeper")
    token = token_for(warden)

    expect { warden.update!(password_hash: "two") }.to change { ping_status(token:) }.from(200).to(401)
  end
end
