# frozen_string_literal: true

RSpec.describe "An idempotency key" do
  def keys = internal(:IdempotencyKey)

  context "with an action" do
    before { counting_action }

    it "gives the first result again, without running the body" do
      first = probe(idempotency_key: "k")

      expect(first).to be_done.and exclude("replayed")
      expect([probe(idempotency_key: "k"), runs]).to eq([first.merge("replayed" => true), 1])
      expect([probe(idempotency_key: "other"), probe, probe, runs]).to match([be_done, be_done, be_done, 4])
      expect(calls.first(2)).to match([have_attributes(replayed: false, changed_records: 1),
                                       have_attributes(replayed: true, changed_records: 0, outcome: "ok")])
    end

    it "takes any spelling of the same arguments" do
      probe(idempotency_key: 7, note: "5")

      expect(call("volunteer_probe", note: 5, dry_run: false, idempotency_key: "7", id: volunteer.id.to_s)).to include("replayed" => true)
    end

    it "is a conflict with other arguments" do
      probe(idempotency_key: "k", note: "a")

      expect([probe(idempotency_key: "k", note: "b"), probe(idempotency_key: "k"), probe(idempotency_key: "k", id: outsider.id)])
        .to all(fail_with(:conflict, /other arguments/))
      expect([runs, outsider.reload.hours]).to eq([1, 0])
    end

    it "is a conflict at another host, which may be another tenant" do
      probe(idempotency_key: "k")
      host! "other.example.com"

      expect([probe(idempotency_key: "k"), runs]).to match([fail_with(:conflict, /another URL/), 1])
    end

    it "belongs to one token and one tool" do
      probe(idempotency_key: "k")

      expect([probe(idempotency_key: "k", as: admin), call("volunteer_flag", id: volunteer.id, idempotency_key: "k")])
        .to all(be_done.and(exclude("replayed")))
    end

    it "belongs to the user under an app's own authentication" do
      users = [admin, admin, AdminUser.create!(email: "second@example.com", password: "password", role: :admin)]
      configure(authentication_method: ->(_request) { users.shift })

      expect(Array.new(3) { probe(idempotency_key: "k")["replayed"] }).to eq([nil, true, nil])
    end

    it "lasts 24 hours" do
      probe(idempotency_key: "k")
      results = [23.hours, 2.hours].map do |time|
        travel time
        probe(idempotency_key: "k")["replayed"]
      end

      expect([results, runs]).to eq([[true, nil], 2])
    end

    it "is not taken by a call that was refused before its body" do
      expect([probe(idempotency_key: "k", id: 0), probe(idempotency_key: "k", nonsense: 1)])
        .to match([fail_with(:not_found), fail_with(:invalid_arguments)])
      expect([keys.count, probe(idempotency_key: "k"), runs]).to match([0, be_done.and(exclude("replayed")), 1])
    end

    it "means nothing when it is blank" do
      expect([probe(idempotency_key: ""), probe(idempotency_key: nil), runs, keys.count]).to match([be_done, be_done, 2, 0])
    end

    it "is refused, and runs nothing, when it is no text" do
      expect([probe(idempotency_key: { a: 1 }), probe(idempotency_key: %w[a b])]).to all(fail_with(:invalid_arguments))
      expect(runs).to eq(0)
    end

    it "stops the call when it cannot be stored" do
      expect(without_table("mcp_idempotency_keys") { probe(idempotency_key: "k") }).to include("code" => -32_603)
      expect([runs, calls.sole.outcome, reported_errors.size]).to eq([0, "failed", 1])
    end

    it "keeps its result encrypted" do
      probe(idempotency_key: "k")

      expect(sql("SELECT * FROM mcp_idempotency_keys").join).to exclude("Now 1")
      expect(keys.sole.result).to include("Now 1")
    end
  end

  it "replays a failure that came after the body had started" do
    probe_action { resource.update!(hours: resource.hours + 1) && raise("Boom") }
    first = probe(idempotency_key: "k")

    expect([probe(idempotency_key: "k"), runs]).to match([first.merge("replayed" => true), 1])
    expect([first, calls.last.outcome, reported_errors.size]).to match([fail_with(:failed), "failed", 1])
  end

  it "does not replay a failure to a user who has lost the record" do
    probe_action { resource.update!(hours: -1) }
    change_namespace(authorization_adapter: adapter { |_, subject| !subject.try(:flagged) })
    expect(Array.new(2) { probe(idempotency_key: "k") }).to all(fail_with(:validation_failed))

    volunteer.update!(flagged: true)
    expect(probe(idempotency_key: "k")).to fail_with(:not_authorized)
  end

  it "is a conflict while its call runs" do
    started = Queue.new
    go_on = Queue.new
    probe_action { (started << true) && go_on.pop && resource.increment!(:hours) && head(:ok) }
    first = in_background("volunteer_probe", id: volunteer.id, idempotency_key: "k")
    started.pop

    expect(probe(idempotency_key: "k")).to fail_with(:conflict, /still running/)
    (go_on << true) && first.join
    expect([probe(idempotency_key: "k"), runs]).to match([include("replayed" => true), 1])
  end

  it "replays an embedded image whole" do
    probe_action { send_data "\xFF\x00#{resource.increment!(:hours).hours}".b, filename: "a.png" }
    first, second = Array.new(2) do
      rpc("tools/call", { name: "volunteer_probe", arguments: { id: volunteer.id, idempotency_key: "k" } }).dig("result", "content", 1)
    end

    expect(second).to eq(first).and include("data" => ["\xFF\x001"].pack("m0"))
  end

  it "keeps a replay within the result limit" do
    limits.result_bytes = 1000
    probe_action { resource.increment!(:hours) && render(json: { text: "x" * 5000 }) }
    results = Array.new(2) { probe(idempotency_key: "k") }

    expect(results.last).to eq(results.first.merge("replayed" => true))
    expect(JSON.generate(results.last).bytesize).to be <= 1000
  end

  describe "on a retry" do
    let(:token) { token_for(coordinator) }

    def flag = call("volunteer_flag", { id: volunteer.id, idempotency_key: "k" }, token:)

    it "passes authorization again" do
      expect([flag, flag]).to match([be_done, include("replayed" => true)])

      volunteer.update!(team: front_desk)
      expect(flag).to fail_with(:not_authorized, /earlier call with this idempotency_key did run/).and include("flash" => {})
      coordinator.viewer!
      expect(flag).to be_an_unknown_tool
      coordinator.departed!
      expect(flag).to include("code").and exclude("replayed")
    end

    it "is answered although the first call closed its own way, but only while the user has the tool" do
      counting_action(permission: ->(volunteer) { volunteer.hours.zero? || "Only once" })

      expect([probe(idempotency_key: "k"), probe(idempotency_key: "k"), probe(idempotency_key: "new")])
        .to match([be_done, be_done.and(include("replayed" => true)), fail_with(:not_permitted, /Only once/)])
      admin.viewer!
      expect(probe(idempotency_key: "k")).to be_an_unknown_tool
    end
  end

  it "works on each built-in write" do
    twice = lambda do |tool, **arguments|
      first, second = Array.new(2) { call(tool, { resource: "Event", idempotency_key: "k", **arguments }) }
      first.tap { expect(second).to eq(first.merge("replayed" => true)).and exclude("code") }
    end
    event = twice.call("create", attributes: { team_id: kitchen.id, title: "Fair", announce: true })
    twice.call("update", id: event["id"], version: event["version"], attributes: { activities_attributes: [{ title: "Tour" }] })
    twice.call("add_comment", id: event["id"], body: "Hello")
    expect([Event, Activity, ActiveAdmin::Comment].map(&:count) << enqueued_jobs.size).to eq([1, 1, 1, 1])

    twice.call("destroy", id: event["id"])
    expect(Event.count).to eq(0)
  end

  it "takes a resource's other names, and attributes in any order" do
    create("Event", attributes: { team_id: kitchen.id, title: "Fair" }, idempotency_key: "k")

    expect(create("events", attributes: { title: "Fair", team_id: kitchen.id.to_s }.to_json, idempotency_key: "k"))
      .to include("replayed" => true)
  end

  it "is offered on writing tools only, and gives way to a param of that name" do
    echo_action(idempotency_key: { hint: "The app's own" })

    expect(tools.select { |_, tool| tool.dig("inputSchema", "properties").key?("idempotency_key") }.keys)
      .to match_array(tools.reject { |_, tool| tool.dig("annotations", "readOnlyHint") }.keys)
    expect(Array.new(2) { call("volunteer_probe", idempotency_key: "k") })
      .to all(include("data" => { "idempotency_key" => "k" }).and(exclude("replayed")))
    expect(query("Volunteer", idempotency_key: "k")).to fail_with(:invalid_arguments)
  end
end
