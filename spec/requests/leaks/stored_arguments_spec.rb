# frozen_string_literal: true

RSpec.describe "The arguments that the gem stores" do
  def raw_rows = %w[mcp_calls mcp_approvals mcp_idempotency_keys].flat_map { |table| sql("SELECT * FROM #{table}") }.join("\n")

  def filter_parameters(*names)
    allow(Rails.application.config).to receive(:filter_parameters).and_return(names)
  end

  it "are filtered in the audit trail by the app's filter_parameters, which does not limit reads" do
    filter_parameters(:ssn, :email)
    probe_action(params: { ssn: {}, note: {}, more: { type: :object } }) { head :ok }
    probe(ssn: "078-05-1120", note: "plain", more: { spouse_ssn: "219-09-9999" }.to_json)
    edit(volunteer, email: "new@example.com", hours: 2)

    expect(raw_rows).to include("plain").and exclude("078-05", "219-09", "new@example.com")
    expect(calls.last.arguments["attributes"]).to eq("email" => "[FILTERED]", "hours" => 2)
    expect(show("Volunteer", id: volunteer.id)["record"]).to include("email" => "new@example.com")
  end

  describe "for an approval" do
    before do
      filter_parameters(:ssn)
      probe_action(confirm: true, params: { ssn: {} }) { resource.update!(hours: 1) && head(:ok) }
      sign_in admin
    end

    it "are encrypted, and shown whole to the person who approves" do
      get probe(ssn: "078-05-1120").fetch("approval_url")

      expect([page_text, raw_rows]).to match([include("078-05-1120", volunteer.name), exclude("078-05", volunteer.name)])
    end

    it "are still opened, as is a kept result, after the app has rotated its secret" do
      url = probe(ssn: "078-05-1120").fetch("approval_url")
      first = call("volunteer_flag", id: outsider.id, idempotency_key: "k")
      rotate_secret

      get url
      expect(page_text).to include("078-05-1120")
      expect(call("volunteer_flag", id: outsider.id, idempotency_key: "k")).to eq(first.merge("replayed" => true))
    end

    def rotate_secret
      app = Rails.application
      verifiers = ActiveSupport::MessageVerifiers.new { |salt, secret_key_base: "new"| app.key_generator(secret_key_base).generate_key(salt) }
      allow(app).to receive_messages(message_verifiers: verifiers.rotate_defaults.rotate(secret_key_base: app.secret_key_base),
                                     secret_key_base: "new")
    end
  end

  describe "of refused calls" do
    it "take one row a minute past the rate limit" do
      limits.calls_per_minute = 5
      travel_to(Time.now.change(sec: 1))
      codes = Array.new(20) { call("volunteer_flag", id: 0)["code"] }

      expect([codes.tally, calls.pluck(:outcome).tally])
        .to eq([{ "not_found" => 5, "rate_limited" => 15 }, { "not_found" => 5, "rate_limited" => 1 }])
    end

    it "are not kept where the token's scope refuses the call" do
      [{ scopes: %w[read] }, { resources: %w[Skill] }, {}].each do |reach|
        update("Volunteer", id: 0, attributes: { name: "x" * 5000 }, token: token_for(admin, **reach))
      end

      expect(calls.map { |row| row.arguments.keys }).to match([[], [], include("id")])
    end
  end

  it "are filtered by a dotted name, as the form's params are" do
    allow(Rails.application.config).to receive(:filter_parameters).and_return(["volunteer.email"])
    edit(volunteer, email: "new@example.com", name: "Ada")

    expect(calls.sole.arguments["attributes"]).to eq("email" => "[FILTERED]", "name" => "Ada")
  end
end
