# frozen_string_literal: true

RSpec.describe "An OAuth grant" do
  before do
    counting_action(confirm: true)
    sign_in admin
  end

  def flag(tokens, **arguments) = call("volunteer_flag", { id: volunteer.id, **arguments }, token: tokens["access_token"])

  it "is narrowed by its scope and its resources" do
    expect([connect(access: "read"), connect(resources: %w[Skill])].map { |tokens| flag(tokens) }).to all(be_an_unknown_tool)
    expect([volunteer.reload.flagged, flag(connect(resources: %w[Volunteer]))]).to match([false, be_done])
  end

  it "is one token across refreshes, for keys, approvals, limits and the audit trail" do
    travel_to Time.now.change(sec: 0)
    limits.calls_per_minute = 4
    tokens = connect
    flag(tokens, idempotency_key: "k")
    decide(probe(token: tokens["access_token"]), "Approve")
    fresh = refresh(tokens)

    expect([flag(fresh, idempotency_key: "k"), probe(token: fresh["access_token"]), flag(refresh(fresh))])
      .to match([include("replayed" => true), be_done, fail_with(:rate_limited)])
    expect(calls.map { |row| [row.user, row.token] }.uniq).to eq([[admin, grants.sole]])
  end

  it "stops while its user is locked, and when they are deleted" do
    tokens = connect
    admin.lock_access!(send_instructions: false)
    expect([connected?(tokens), refresh(tokens)]).to match([false, be_an_oauth_error(:invalid_grant)])

    admin.unlock_access!
    expect(connected?(tokens = refresh(tokens))).to be(true)
    admin.delete
    expect([connected?(tokens), refresh(tokens)]).to match([false, be_an_oauth_error(:invalid_grant)])
  end

  it "is on its user's MCP page, with its calls and a Revoke button" do
    tokens = connect(resources: %w[Volunteer])
    flag(tokens)
    call("volunteer_create_warning", id: volunteer.id, reason: "By a token")
    get "/admin/mcp"
    expect(page_text).to match(/Connected apps Helper app.example, connection \d+ Access Read and write Resources Volunteers Created/)
    expect(page_text[/Your tokens.*/]).to exclude("Helper")

    follow "Activity"
    expect([html.at_css("#token_id [selected]").text, page_text]).to match([/Helper/, include("volunteer_flag").and(exclude("By a token"))])
    press "Revoke"
    expect([page_text, connected?(tokens), refresh(tokens)]).to match([/No app is connected/, false, be_an_oauth_error(:invalid_grant)])
  end

  it "is listed only once its code is exchanged, and can be told from another of the same app" do
    listed = -> { get("/admin/mcp") && page_text.scan(/Helper app.example, connection \d+/) }
    first = code
    expect(listed.call).to be_empty

    redeem(first) && connect
    expect(listed.call.uniq.size).to eq(2)
  end

  it "is pruned with its client once it is dead, unless the audit trail names it" do
    prune = -> { internal(:Tasks).prune(older_than: nil) && [grants, internal(:Credential), internal(:Client)].map(&:count) }
    live, audited, idle = Array.new(3) { connect }
    flag(audited)
    [audited, idle].each { |tokens| oauth_post(:revoke, token: tokens["access_token"]) }
    [code, register_client]
    expect(prune.call).to eq([3, 4, 2])

    travel 2.days
    expect([prune.call, connected?(refresh(live))]).to eq([[2, 1, 1], true])
    travel 31.days
    expect([prune.call, calls.sole.token.name]).to eq([[1, 0, 1], "Helper"])
    travel 60.days
    expect(prune.call).to eq([1, 0, 0])
  end
end
