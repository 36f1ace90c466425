# frozen_string_literal: true

RSpec.describe "An approval of a tool that can be previewed" do
  before { sign_in admin }

  # Adds volunteer_probe, whose block is given the sum of the team's donations.
  def refunding(dry_run: true, &work)
    create_donation(team: volunteer.team, amount: 10)
    probe_action(confirm: true, dry_run:) do
      instance_exec(resource.team.donations.sum(:amount).to_i, &work)
      head :ok unless performed?
    end
  end

  def refunding_with_a_record(**options)
    refunding(**options) do |sum|
      warning = resource.warnings.create!(issued_by: current_admin_user, severity: "low", reason: "Refund of #{sum}")
      redirect_to resource_path, notice: "Refunded #{sum} as number #{warning.id}."
    end
  end

  def add_a_child = create_donation(team: kitchen, amount: 5)

  def refunds = volunteer.warnings.pluck(:reason)

  it "shows the preview, keeps nothing of it, and runs once approved" do
    refunding_with_a_record
    asked = leaving_the_database_as_it_is { probe(idempotency_key: "k") }
    get asked["approval_url"]
    expect(page_text).to include("Preview", "The admin would say Refunded 10 as", "Creates a new Volunteer warning")
    expect(calls.sole).to have_attributes(outcome: "approval_required", changed_records: 0, effects: nil)
    expect(stored_text).to exclude("Refunded")

    press "Approve"
    expect([probe(idempotency_key: "k"), refunds]).to match([be_done.and(exclude("dry_run")), ["Refund of 10"]])
  end

  it "asks again when a child is added after the approval" do
    refunding_with_a_record
    first = probe
    decide(first, "Approve")
    add_a_child
    second = probe
    expect([second, refunds]).to match([need_approval.and(exclude(first.slice("approval_url"))), []])
    expect(get(first["approval_url"]) && page_text).to include("The agent must ask again")

    decide(second, "Approve")
    expect([page_text, probe, refunds]).to match([/Refunded 15/, be_done, ["Refund of 15"]])
  end

  {
    "a saved value" => proc { |sum| resource.update!(hours: sum) },
    "an encrypted value" => proc { |sum| resource.update!(medical_notes: "Owed #{sum}") },
    "a bulk write" => proc { |sum| Volunteer.update_all(["hours = ?", sum]) },
    "the number of rows" => proc { Donation.update_all(status: :refunded) },
    "a job's arguments" => proc { |sum| SendRefundJob.perform_later(resource, sum) },
    "a mail" => proc { |sum| VolunteerMailer.notice(resource, "You get #{sum}").deliver_now }
  }.each do |place, work|
    it "asks again when the difference is only in #{place}" do
      refunding(&work)
      decide(probe, "Approve")
      add_a_child
      asked = leaving_the_database_as_it_is { probe }
      expect([asked, enqueued_jobs, ActionMailer::Base.deliveries]).to match([need_approval, [], []])

      decide(asked, "Approve")
      expect(probe).to be_done
    end
  end

  it "holds although ids, times and random values are new each time" do
    sql("CREATE TEMPORARY TABLE IF NOT EXISTS scratch (id INTEGER PRIMARY KEY AUTOINCREMENT)") if sqlite?
    refunding do |sum|
      reason = "#{sum} #{SecureRandom.hex} #{request.request_id}"
      made = resource.warnings.create!(issued_by: current_admin_user, severity: "low", reason:)
      resource.update!(status_reason: "#{made.id} #{Process.clock_gettime(Process::CLOCK_REALTIME).to_i}", medical_notes: "Same")
      SendRefundJob.perform_later(made, Time.current)
      flash[:notice] = "Done at #{Time.current.strftime("%H:%M")}"
    end
    decide(probe, "Approve")
    outsider.warnings.create!(issued_by: admin, severity: "low", reason: "Takes the next id")
    travel 2.minutes

    expect([probe, refunds.size]).to match([be_done, 1])
  end

  it "shows an update's old and new values" do
    on_events { mcp confirm: true, dry_run: true }
    event = create_event
    decide(leaving_the_database_as_it_is { edit(event, title: "<b>Fair</b>") }, "Approve")

    expect(page_text).to include("Title Open day → <b>Fair</b>", "Changes Event ##{event.id}").and exclude("title:")
    expect([edit(event, title: "<b>Fair</b>"), event.reload.title]).to match([exclude("code"), "<b>Fair</b>"])
  end

  it "shows the value that the app would store, where that is not the one given" do
    on_events { mcp confirm: true, dry_run: true }
    on_events { before_save { |event| event.title = event.title.upcase } }
    get edit(create_event, title: "Fair")["approval_url"]

    expect(shown).to include("Title Open day → FAIR")
  end

  it "lets a create and a destroy through" do
    on_events { mcp confirm: true, dry_run: true }
    attributes = { team_id: kitchen.id, title: "Fair", activities_attributes: [{ title: "Tour" }] }
    counts = [-> { create("Event", attributes:) }, -> { destroy("Event", id: Event.sole.id) }].map do |write|
      decide(leaving_the_database_as_it_is(&write), "Approve")
      write.call && Event.count
    end

    expect(counts).to eq([1, 0])
  end

  it "says that the call would fail, and keeps secrets out" do
    volunteer.update!(passport_number: "X1234567")
    refunding { (flash[:alert] = "No #{resource.passport_number}") && resource.update!(hours: -1) }

    expect(get(probe["approval_url"]) && page_text).to include("It would fail", "Hours must be", "No [FILTERED]").and exclude("X1234567")
  end

  it "does not preview a tool that has no dry_run" do
    bodies = []
    refunding(dry_run: false) { bodies << 1 }

    expect([get(probe["approval_url"]) && page_text, bodies]).to match([exclude("Preview"), []])
  end

  it "opens and honours one that was stored without a preview" do
    refunding_with_a_record(dry_run: false)
    asked = probe
    expect(approvals.sole.preview).to be_nil

    on_volunteers { mcp_action :probe, description: "Probe", confirm: true, dry_run: true }
    decide(asked, "Approve")
    expect([page_text, probe, refunds]).to match([include("Volunteer 1").and(exclude("Preview")), be_done, ["Refund of 10"]])
  end

  it "puts the preview into a client's question, and asks again there too" do
    refunding_with_a_record
    meta = { "io.modelcontextprotocol/protocolVersion" => Client::MODERN,
             "io.modelcontextprotocol/clientCapabilities" => { elicitation: {} } }
    params = { name: "volunteer_probe", arguments: { id: volunteer.id }, _meta: meta }
    send_call = ->(**more) { modern_rpc("tools/call", params.merge(more))["result"] }
    accept = lambda do |asked|
      answers = asked["inputRequests"].transform_values { { action: "accept", content: { ok: true } } }
      send_call.call(requestState: asked["requestState"], inputResponses: answers)
    end
    first = send_call.call
    add_a_child
    second = accept.call(first)

    expect([first.to_s, second.to_s, refunds]).to match([/Refunded 10/, /Refunded 15/, []])
    expect(accept.call(second) && refunds).to eq(["Refund of 15"])
  end
end
