# frozen_string_literal: true

RSpec.describe "Secrets in an action's result" do
  let(:volunteer) { create_volunteer(passport_number: "X1234_567*", medical_notes: "Nut allergy") }
  let(:secrets) { [volunteer.portal_token, "X1234", "Nut allergy", admin.encrypted_password] }

  def run(**mcp, &)
    probe_action(**mcp, &)
    call("volunteer_probe", id: volunteer.id).tap { expect(response.body).to exclude(*secrets) }
  end

  it "are filtered from data by name: hidden, encrypted and secret-sounding" do
    volunteer.update!(portal_token_issued_at: Time.utc(2030))
    other = { apiKey: "k", nested: [{ otp: 123_456 }], secretary: "kept", token_count: 2, has_password: true }
    data = run { render json: { volunteer: resource, user: current_admin_user.attributes, **other } }["data"]

    expect(data["volunteer"]).to include(
      "email" => volunteer.email, "portal_token_issued_at" => /2030/,
      **%w[passport_number medical_notes portal_token].index_with("[FILTERED]")
    )
    expect(data).to include("apiKey" => "[FILTERED]", "nested" => [{ "otp" => "[FILTERED]" }], "secretary" => "kept",
                            "token_count" => 2, "has_password" => true)
  end

  it "are filtered from a flash by value, both the old and the new" do
    secrets
    result = run do
      old = resource.portal_token
      Volunteer.find(resource.id).regenerate_portal_token
      redirect_to "/admin", notice: "#{old} is now #{resource.reload.portal_token} (#{resource.passport_number})"
    end

    expect(result["flash"]).to eq("notice" => "[FILTERED] is now [FILTERED] ([FILTERED])")
    expect(result.dig("effects", "records", 0, "fields")).to eq(%w[updated_at])
  end

  it "are filtered from a redirect, however they are encoded" do
    result = run(redirect: true) do
      query = { page: 2, sign_in_token: "abc", n: resource.medical_notes, back: "/a?api_key=abc", user: { password: "abc" } }
      redirect_to "/p/#{resource.portal_token}/#{ERB::Util.url_encode(resource.medical_notes)}?#{query.to_query}#access_token=abc"
    end

    expect(result["redirect_to"]).to eq(
      "http://www.example.com/p/[FILTERED]/[FILTERED]?back=[FILTERED]&n=[FILTERED]&page=2&sign_in_token=[FILTERED]" \
      "&user%5Bpassword%5D=[FILTERED]#access_token=[FILTERED]"
    )
  end

  it "are filtered from a text download, for every record that it loaded" do
    create_volunteer(passport_number: "Y7654321")
    result = run { send_data Volunteer.all.map(&:passport_number).to_csv, type: :csv }

    expect(result.dig("file", "text")).to eq("[FILTERED],[FILTERED]\n")
  end

  it "are filtered from a failure" do
    other = create_volunteer(passport_number: "Y7654321").tap { _1.errors.add(:base, "Y7654321 is taken") }

    expect(run { raise ActiveRecord::RecordInvalid, other }["details"]).to eq(["[FILTERED] is taken"])
  end

  it "are absent from a page, other records' too" do
    other = create_volunteer(passport_number: "Y7654321")
    on_volunteers do
      show do
        attributes_table_for(resource) { rows :name, :portal_token }
        para "Passport: #{resource.passport_number}"
        table_for(Volunteer.all) { column(:email) && column("Document", :passport_number) && column(:medical_notes) }
      end
    end
    text = run(text: true) { render params[:action] = "show" }["text"]

    expect(text).to include("Passport: [FILTERED]", other.email).and exclude("Y7654321", "Portal Token", "Medical")
  end

  it "include the app's own names and patterns" do
    configure(secret_attributes: [:email, /\AHOURS/i])
    data = run { render json: resource }["data"]

    expect(data).to include("email" => "[FILTERED]", "hours" => "[FILTERED]", "name" => volunteer.name)
  end

  it "are shown where reveal: names them" do
    on_volunteers { mcp reveal: %i[portal_token] }
    probe_action { render json: resource }

    expect(call("volunteer_probe", id: volunteer.id)["data"])
      .to include("portal_token" => volunteer.portal_token, "passport_number" => "[FILTERED]")
  end

  it "stay out of the log when they are arguments" do
    on_volunteers do
      params = { passport_number: {}, note: {} }
      collection_action(:one, method: :post, mcp: { description: "One", params: }) { head :ok }
      batch_action(:many, form: params.transform_values { :text }, mcp: { description: "Many", params: }) { head :ok }
    end
    log = StringIO.new
    Rails.logger.broadcast_to(logger = Logger.new(log, level: :info))
    undo << -> { Rails.logger.stop_broadcasting_to(logger) }
    call("volunteer_one", passport_number: "Z999", note: "plain")
    call("volunteer_many", ids: [volunteer.id], passport_number: "Z999")

    expect(log.string).to include("plain", "batch_action").and exclude("Z999")
  end

  describe "of a record that no gate has passed" do
    before { volunteer.update!(passport_number: "P1234567", medical_notes: %(takes "insulin" & <more>\nevery morning)) }

    def probe(**arguments) = call("volunteer_probe", { id: volunteer.id, **arguments })

    it "are filtered from another resource's action" do
      register_on(Team) do
        member_action :roster, mcp: { description: "Roster", format: :json } do
          flash[:notice] = "See #{resource.volunteers.first.passport_number}"
          render json: resource.volunteers
        end
      end

      expect(call("team_roster", { id: kitchen.slug })).to include(
        "flash" => { "notice" => "See [FILTERED]" },
        "data" => [include("name" => volunteer.name, "passport_number" => "[FILTERED]", "medical_notes" => "[FILTERED]")]
      )
    end

    it "are filtered where the action finds the record itself" do
      probe_action(lookup: false, redirect: true) { redirect_to "/portal/#{Volunteer.find(params[:id]).portal_token}" }

      expect(probe["redirect_to"]).to end_with("/portal/[FILTERED]")
    end

    it "are filtered from a halting callback's flash" do
      on_volunteers { before_action { redirect_to "/", alert: "#{resource.passport_number} expired" } }
      flagging_action

      expect(probe["flash"]).to eq("alert" => "[FILTERED] expired")
    end

    it "are filtered from the flash of a callback that keeps a write from its form" do
      on_volunteers { before_action(only: :edit) { redirect_to "/", alert: "#{resource.passport_number} expired" } }

      expect(edit(volunteer, name: "New")["flash"]).to eq("alert" => "[FILTERED] expired")
    end

    it "are filtered from the reason that permission: gives" do
      flagging_action(permission: ->(record) { "#{record.passport_number} expired" })

      expect(probe).to fail_with(:not_permitted, /\A\[FILTERED\] expired/)
    end

    it "are filtered from a download, however it escapes them" do
      probe_action(params: { as: {} }) do
        row = { name: resource.name, about: resource.medical_notes, api_key: "not-of-a-record" }
        next send_data(row.to_json, type: :json, filename: "v.json") if params[:as] == "json"

        send_data row.values.first(2).to_csv, type: :csv
      end

      expect(probe.dig("file", "text")).to eq(%(#{volunteer.name},"[FILTERED]"\n))
      expect(JSON.parse(probe(as: "json").dig("file", "text")))
        .to eq("name" => volunteer.name, "about" => "[FILTERED]", "api_key" => "[FILTERED]")
    end

    it "are filtered from a page that draws them line by line" do
      probe_action(text: true) { render html: helpers.simple_format("Notes\n\n#{ERB::Util.h(resource.medical_notes)}") }

      expect(probe["text"]).to include("Notes", "FILTERED").and exclude("insulin").and exclude("morning")
    end
  end

  it "include ActiveAdmin's filter_attributes, and every secret-sounding word" do
    allow(ActiveAdmin.application).to receive(:filter_attributes).and_return(%i[status_reason])
    words = %w[password token secret digest salt otp api_key private_key].map { |word| "the_#{word}" }

    expect(run { render json: { **resource.as_json, **words.index_with("x") } }["data"])
      .to include("name" => volunteer.name, **[*words, "status_reason"].index_with("[FILTERED]"))
  end
end
