# frozen_string_literal: true

RSpec.describe "What narrows an agent" do
  let(:event) { create_event }
  let(:shift) { create_shift }
  # A call that would succeed, for each tool that writes.
  let(:writes) do
    on_event = { resource: "Event", id: event.id }
    { "create" => { resource: "Event", attributes: { team_id: kitchen.id, title: "Fair" } },
      "update" => { **on_event, attributes: { title: "Fête" } }, "add_comment" => { **on_event, body: "Hi" }, "destroy" => on_event,
      "dashboard_publish_rota" => { week: "2030-01-07" }, "donation_refund" => { id: create_donation(status: :paid).id, reason: "Asked" },
      "recruiting_applicant_accept" => { id: create_volunteer(status: :pending).id },
      "reminder_complete" => { id: admin.reminders.create!(body: "Call").id }, "team_toggle_recruiting" => { id: "kitchen" },
      "shift_cancel" => { id: shift.id }, "shift_restore" => { ids: [shift.id] },
      "volunteer_create_warning" => { id: volunteer.id, reason: "Late" }, "volunteer_flag" => { id: volunteer.id },
      "volunteer_unflag" => { id: volunteer.id }, "volunteer_suspend" => { ids: [volunteer.id], reason: "Strike" },
      "volunteer_approve" => { ids: [create_volunteer(status: :pending).id], scope: "pending" } }
  end

  def writing_tools(**options) = tools(**options).reject { |_, tool| tool.dig("annotations", "readOnlyHint") }.keys

  def try_every_write(token)
    attempts = writes.to_a.product([{}, { idempotency_key: "k" }, { dry_run: true }])
    leaving_the_database_as_it_is { attempts.map { |(name, arguments), more| call(name, arguments.merge(more), token:) } }
      .tap { expect([enqueued_jobs, approvals.to_a, internal(:IdempotencyKey).all.to_a]).to all(be_empty) }
  end

  it "is nothing, for an admin's full token" do
    expect(writing_tools).to match_array(writes.keys + %w[plan_changes apply_plan plan_undo])
    expect(writes.map { |name, arguments| call(name, arguments)["code"] }.compact).to eq(%w[approval_required])
  end

  it "holds on every tool for a read token" do
    token = token_for(admin, scopes: "read")

    expect(try_every_write(token)).to all(be_an_unknown_tool)
    expect([writing_tools(token:), query("Event", token:)]).to match([[], include("count" => 1)])
  end

  it "holds on every tool in read_only mode, for a retry and an approved call too" do
    sign_in admin
    call("volunteer_flag", id: volunteer.id, idempotency_key: "old")
    decide(call("donation_refund", writes["donation_refund"]), "Approve")
    configure(read_only: true)
    held = [call("volunteer_flag", id: volunteer.id, idempotency_key: "old"), call("donation_refund", writes["donation_refund"])]
    [approvals, internal(:IdempotencyKey)].each(&:delete_all)

    expect(held + try_every_write(default_token)).to all(be_an_unknown_tool)
    expect([writing_tools, query("Event")]).to match([[], include("count" => 1)])
  end

  it "holds on every tool for a token of other resources" do
    token = token_for(admin, resources: %w[Skill])

    expect(try_every_write(token)).to all(be_an_unknown_tool.or(fail_with(:not_found)).or(be_refused_for(/dry_run/)))
    reads = %i[query aggregate describe_resource describe_form].map { |tool| send(tool, "Event", token:) }
    expect([*reads, show("Event", id: event.id, token:)]).to all(fail_with(:not_found))
    expect([action_tools(token:), call("list_resources", {}, token:)["resources"].pluck("name")]).to eq([[], %w[Skill]])
  end
end
