# frozen_string_literal: true

RSpec.describe "A plan with an idempotency key" do
  let(:job) { { tool: "create", arguments: { resource: "Event" }, rows: [{ attributes: { team_id: kitchen.id, title: "Fair" } }] } }

  it "is made once, however often the whole job is retried" do
    runs = Array.new(2) do
      planned = call("plan_changes", job.merge(idempotency_key: "a"))
      [planned, call("apply_plan", plan: planned["plan"], idempotency_key: "b")]
    end

    expect(runs.last).to match([include("plan" => plans.sole.id, "status" => "done", "replayed" => true), include("applied" => 1)])
    expect(Event.count).to eq(1)
  end

  it "is refused with other arguments, and made anew with another key" do
    call("plan_changes", job.merge(idempotency_key: "a"))

    expect(call("plan_changes", job.merge(rows: job[:rows] * 2, idempotency_key: "a"))).to fail_with(:conflict, /other arguments/)
    expect([call("plan_changes", job.merge(idempotency_key: "c")), plans.count]).to match([exclude("replayed", "code"), 2])
  end

  it "leaves the key free where no plan was made" do
    attempts = [0, call("volunteer_flag", id: volunteer.id)["call"]].map { |id| call("plan_undo", call: id, idempotency_key: "a") }

    expect(attempts).to match([include("code"), include("status" => "ready")])
  end
end
