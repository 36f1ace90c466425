# frozen_string_literal: true

RSpec.describe "A database in trouble" do
  it "gives the JSON 503 when its pool is exhausted" do
    default_token
    pool = ActiveRecord::Base.connection_pool
    pool.release_connection
    allow(pool).to receive(:checkout_timeout).and_return(0.05)
    taken = Array.new(pool.size) { pool.checkout }
    reply = rpc("ping")
    status = response.status
    taken.each { |connection| pool.checkin(connection) }

    expect([status, reply, reported_errors]).to match([503, include("error"), [be_a(ActiveRecord::ConnectionTimeoutError)]])
    expect(ping_status).to eq(200)
  end

  it "does not let a replay skip the record's check, where the first call's recheck raised" do
    on_volunteers do
      member_action(:probe, method: :post, mcp: { description: "x" }) { resource.update!(hours: 1) && (@done = true) && head(:ok) }
      controller { define_method(:find_resource) { @done ? raise(ActiveRecord::ConnectionTimeoutError) : Volunteer.active.find(params[:id]) } }
    end
    expect([probe(idempotency_key: "k"), probe(idempotency_key: "k")]).to match([be_done, include("replayed" => true)])

    volunteer.suspended!
    expect(probe(idempotency_key: "k")).to fail_with(:not_found, /did run/)
    expect(reported_errors).to match([be_a(ActiveRecord::ConnectionTimeoutError)])
  end

  it "still gets the audit row's outcome, after it has dropped the connection in mid-call" do
    skip "only a server can drop a connection" unless postgresql?
    probe_action { Volunteer.lease_connection.execute("SELECT pg_terminate_backend(pg_backend_pid())") }

    expect([probe, calls.sole.outcome]).to match([fail_with(:failed), "failed"])
    expect(reported_errors).to include(be_a(ActiveRecord::ActiveRecordError))
  end
end
