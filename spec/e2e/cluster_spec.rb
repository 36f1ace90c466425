# frozen_string_literal: true

require_relative "../dummy/script/local_app"

RSpec.describe "Two Puma servers of two workers, on PostgreSQL and Redis", :process do
  before(:context) do
    skip "run it under .ci/with-postgresql .ci/with-redis" unless postgresql? && ENV["DUMMY_REDIS_URL"]
    @servers = Array.new(2) { LocalApp.new(environment: "production", database_url: ENV.fetch("DATABASE_URL")) }
    @servers.each { |server| server.start(workers: 2, rackup: "#{__dir__}/cluster/config.ru") }
  end

  after(:context) { @servers&.each(&:stop) }

  before { [volunteer, default_token] }

  def remote(name, turn = 0, token: default_token, **arguments)
    JSON.parse(@servers[turn % 2].rpc("tools/call", { name:, arguments: }, token:).dig("content", 0, "text"))
  end

  def at_once(count, &) = Array.new(count) { |turn| Thread.new(turn, &) }.map(&:value)

  it "run the body once for 20 calls with one key" do
    results = at_once(20) { |turn| remote("volunteer_slow", turn, id: volunteer.id, idempotency_key: "k") }
    first, rest = results.partition { |result| !result["code"] && !result["replayed"] }

    expect([runs, first, calls.count]).to match([1, [be_done], 20])
    expect(rest).to all(fail_with(:conflict, /still running/).or(eq(first.first.merge("replayed" => true))))
    expect(at_once(2) { |turn| remote("volunteer_slow", turn, id: volunteer.id, idempotency_key: "k") }).to all(include("replayed" => true))
  end

  it "ask once for 20 calls, and run the body once for one approval" do
    twenty = -> { at_once(20) { |turn| remote("volunteer_approved", turn, id: volunteer.id) } }
    asked = twenty.call
    expect([asked, approvals.count]).to match([all(need_approval), 1])

    sign_in admin
    get URI(asked.first["approval_url"]).request_uri
    press "Approve"
    done, rest = twenty.call.partition { |result| result["outcome"] }
    expect([runs, done.size]).to eq([1, 1])
    expect(rest).to all(fail_with(:conflict).or(need_approval))
  end

  it "leave an unfinished row for a killed worker, and do not run its key again" do
    expect { remote("volunteer_fatal", id: volunteer.id, idempotency_key: "k") }.to raise_error(EOFError)
    expect(calls.sole).to have_attributes(tool: "volunteer_fatal", outcome: nil, duration: nil)

    expect(Array.new(2) { |turn| remote("volunteer_fatal", turn, id: volunteer.id, idempotency_key: "k") })
      .to all(fail_with(:conflict, /died midway/))
    expect(runs).to eq(1)
  end

  describe "with a plan of 1,000 items" do
    let(:crew) { Volunteer.where.not(id: volunteer.id).order(:id) }
    let(:stuck) { crew.offset(299).first }

    # Calls as a client does, until the status is another, and again if its worker is killed.
    def while_status(status, tool, turn, plan)
      loop do
        reply = remote(tool, turn += 1, plan:)
        return reply unless reply["status"] == status
      rescue EOFError, Errno::ECONNRESET
        next
      end
    end

    # The id of each run's record, and its worker's pid.
    def tallies = Skill.uncached { Skill.order(:id).pluck(:name) }.map { |name| name.split.map(&:to_i) }

    # Kills the worker that ran the latest item, once `count` have run.
    def kill_worker_after(count, clients)
      until Skill.uncached { Skill.count } >= count
        ended = clients.join(0.2)
        raise "The plan ended first: #{clients.value}" if ended
      end
      Process.kill("KILL", tallies.last.last)
    end

    def approved_plan
      plan = remote("plan_changes", tool: "volunteer_tally", ids: crew.ids).fetch("plan")
      expect(at_once(2) { |turn| while_status("checking", "show_plan", turn, plan) })
        .to all(include("status" => "ready", "count" => 1000, "problems" => []))
      asked = at_once(4) { |turn| remote("apply_plan", turn, plan:) }
      expect([asked, approvals.count, tallies]).to match([all(need_approval), 1, []])

      host! "127.0.0.1"
      sign_in admin
      get URI(asked.first["approval_url"]).request_uri
      press "Approve"
      plan
    end

    it "run none twice and lose none, while calls race and workers are killed, and say which died" do
      insert_volunteers(1000) { {} }
      stuck.update!(name: "Stuck")
      plan = approved_plan
      clients = Thread.new { at_once(4) { |turn| while_status("running", "apply_plan", turn, plan) } }
      # One dies inside its body, and one wherever it happens to be.
      [300, 600].each { |count| kill_worker_after(count, clients) }
      replies = clients.value
      died = replies.first.fetch("problems").pluck("id")

      expect(replies).to all(have_applied(1000 - died.size, failed: died.size, died: died.size, skipped: 0))
      expect(replies.first["problems"]).to start_with(include("item" => 300, "id" => stuck.id)).and all(include("error" => /died/))
      ran = tallies.map(&:first)
      expect([died.size, ran, ran - died.drop(1)]).to match([be <= 2, ran.uniq, crew.ids - died.drop(1)])
      expect([calls.pluck(:plan_item).tally.values.uniq, calls.where(outcome: "ok").count]).to eq([[1], 1000 - died.size])
      expect(tallies.map(&:last).uniq.size).to be > 2
    end
  end

  it "count one token's calls together" do
    batch = JSON.generate(Array.new(50) { |id| message("tools/call", { name: "describe_resource", arguments: {} }, id:) })
    # The count starts again with each minute of the clock.
    sleep 1 while Time.now.sec > 40
    replies = Array.new(13) { |turn| JSON.parse(@servers[turn % 2].post(batch, token: default_token).body) }.flatten
    codes = replies.map { |reply| JSON.parse(reply.dig("result", "content", 0, "text"))["code"] }

    expect(codes.tally).to eq("invalid_arguments" => 600, "rate_limited" => 50)
  end

  it "let nothing cross between two users in 1,500 calls from 8 clients" do
    rows = { admin => [volunteer.id, outsider.id], coordinator => [volunteer.id] }
    clients = rows.keys.cycle.first(8).map { |user| [user, token_for(user)] }
    seen = at_once(8) do |client|
      user, token = clients[client]
      Array.new(94) do |turn|
        [user, remote("reminder_surroundings", turn, token:)["data"],
         remote("query", turn + client, token:, resource: "Volunteer", fields: %w[id])["records"].pluck("id").sort]
      end
    end

    expect(seen.flatten(1).uniq)
      .to match_array(rows.map { |user, ids| [user, { "user" => user.email, "inherited" => ["en", "UTC", nil] }, ids] })
    rows.each_key do |user|
      expect([user.reminders.pluck(:body).tally, calls.where(user:).pluck(:outcome).tally]).to eq([{ user.email => 376 }, { "ok" => 376 }])
    end
  end
end
