# frozen_string_literal: true

RSpec.describe "An approval in the admin" do
  before { sign_in admin }

  context "with an action" do
    before { counting_action(confirm: true) }

    it "holds the call until its user approves, and lets it run once" do
      asked = probe(note: "Because")
      expect([asked, probe(note: "Because"), runs]).to match([need_approval, asked, 0])

      get asked["approval_url"]
      expect(page_text).to include("Probe", "Volunteer 1 (Volunteer ##{volunteer.id})", "Spec", "volunteer_probe", "Note Because")
      press "Approve"
      expect([page_text, runs]).to match([/You approved this call/, 0])

      expect([probe(note: "Because"), probe(note: "Because"), runs]).to match([be_done, need_approval, 1])
      expect(calls.pluck(:outcome)).to eq(%w[approval_required approval_required ok approval_required])
    end

    it "refuses the call after Reject, for 15 minutes" do
      decide(probe, "Reject")
      expect([probe, probe]).to all(fail_with(:not_permitted, /rejected/))

      travel 16.minutes
      expect([probe, runs]).to match([need_approval, 0])
    end

    it "can be taken back until it is used" do
      asked = probe
      %w[Approve Reject].each { |button| decide(asked, button) }

      expect([probe, runs]).to match([fail_with(:not_permitted), 0])
    end

    it "is bound to its arguments, its record and its token" do
      decide(probe(note: "a"), "Approve")

      expect([probe(note: "b"), probe, probe(note: "a", id: outsider.id), probe(note: "a", as: admin)]).to all(need_approval)
      expect([runs, probe(note: "a"), runs]).to match([0, be_done, 1])
    end

    it "is not spent at another host, nor listed once its token is revoked" do
      decide(probe, "Approve")
      host! "other.example.com"
      expect([probe, runs]).to match([need_approval, 0])

      host! "www.example.com"
      expect([get("/admin/mcp") && page_text, token_record.revoke! && get("/admin/mcp") && page_text])
        .to match([include("Review"), include("Nothing is waiting")])
    end

    it "says when it hides something" do
      pages = ["plain", '{"password":"hidden"}'].map { |note| get(probe(note:)["approval_url"]) && page_text }

      expect(pages).to match([exclude("FILTERED"), include("Reject the call if it hides")])
    end

    it "lapses when the record changes, before or after the press" do
      first = probe
      get first["approval_url"]
      volunteer.update_column(:name, "Changed")
      press "Approve"
      second = probe
      expect(second).to need_approval.and exclude("approval_url" => first["approval_url"])

      decide(second, "Approve")
      volunteer.update_column(:name, "Changed again")
      expect([probe, runs]).to match([need_approval, 0])
    end

    it "lasts 15 minutes" do
      asked = probe
      decide(asked, "Approve")
      travel 16.minutes
      expect([probe, runs]).to match([need_approval, 0])

      get asked["approval_url"]
      expect([page_text, html.css("form.mcp-button")]).to match([/has expired/, be_empty])
    end

    it "cannot be given late, or twice" do
      get probe["approval_url"]
      travel 16.minutes
      press "Approve"
      expect([page_text, probe]).to match([/can no longer run.*has expired/, need_approval])

      get probe["approval_url"]
      form = response.body
      press "Approve"
      probe
      post "/admin/mcp/approve", params: Nokogiri::HTML5(form).css("form[action$=approve] input[name]").to_h { [_1["name"], _1["value"]] }
      expect([response.status, approvals.second.state, runs]).to eq([303, "spent", 1])
    end

    it "is not for another user, whatever their role" do
      asked = probe
      other = AdminUser.create!(email: "second@example.com", password: "password", role: :admin)
      reset!
      own = probe(as: other)
      sign_in other
      get asked["approval_url"]
      expect([response.status, page_text]).to match([404, exclude("Volunteer 1")])

      %w[Approve Reject].each { |button| get(own["approval_url"]) && press(button, id: approvals.first.id) }
      expect([response.status, approvals.pluck(:state)]).to eq([404, %w[pending pending]])
    end

    it "cannot be given by a GET, a forged POST, a stranger, the token or an argument" do
      id = probe && approvals.sole.id
      expect(%i[get post].map { |verb| send(verb, "/admin/mcp/approve", params: { id: }) }).to eq([404, 422])
      reset!
      get "/admin/mcp/approval", params: { id: }, headers: { "Authorization" => "Bearer #{default_token}" }
      expect(response).to redirect_to("/admin/login")

      expect([probe(confirm: true), probe(approved: true), call("mcp_approve", id:)])
        .to match([fail_with(:invalid_arguments), fail_with(:invalid_arguments), be_an_unknown_tool])
      expect([approvals.sole.state, runs]).to eq(["pending", 0])
    end

    it "is asked for only after the gates, which are passed again" do
      expect([probe(id: 0), probe(as: viewer), approvals.count]).to match([fail_with(:not_found), be_an_unknown_tool, 0])

      decide(probe, "Approve")
      admin.viewer!
      expect([probe, runs]).to match([be_an_unknown_tool, 0])
    end

    it "is not asked for again by a retry with a key" do
      decide(probe(idempotency_key: "k"), "Approve")

      expect([probe(idempotency_key: "k"), probe(idempotency_key: "k"), runs]).to match([be_done, include("replayed" => true), 1])
    end

    it "stays approved when Approve is sent twice, and has Reject only behind a second step" do
      get probe["approval_url"]
      fields = html.css("form[action$=approve] input[name]").to_h { |input| [input["name"], input["value"]] }
      2.times { post "/admin/mcp/approve", params: fields }
      follow_redirect!

      expect([approvals.sole.state, page_text, shown]).to match(["approved", exclude("already been decided"), exclude("Reject")])
    end

    it "can be found again until it has run" do
      decide(probe, "Approve")
      expect(get("/admin/mcp") && shown).to include("Approved, not yet run")
      expect(follow("Review") && shown).to include("it has not run yet")

      expect([probe, get("/admin/mcp") && shown]).to match([be_done, /Nothing is waiting/])
    end

    { "its token is revoked" => [-> { token_record.revoke! }, /has been revoked/],
      "its record has changed" => [-> { volunteer.update_column(:name, "Changed") }, /A record has changed/],
      "its record is gone" => [-> { volunteer.delete }, /A record has changed/] }.each do |event, (happen, words)|
      it "offers no Approve once #{event}" do
        url = probe["approval_url"]
        expect(get(url) && buttons).to eq(%w[Approve Reject])

        instance_exec(&happen)
        expect([get(url) && buttons, shown]).to match([[], words])
      end
    end

    it "is not given by a page that was open when its token was revoked" do
      get probe["approval_url"]
      token_record.revoke!
      press "Approve"

      expect([approvals.sole.state, page_text]).to match(["pending", /can no longer run/])
    end

    it "stops naming a record that its user may no longer read" do
      asked = probe
      decide(asked, "Approve") && probe
      expect(get(asked["approval_url"]) && shown).to include("it has run", "Volunteer 1 (")

      admin.coordinator!
      expect(get(asked["approval_url"]) && shown).to include("it has run").and exclude("Volunteer 1 (")
    end

    it "shows markup and unseen characters as text" do
      volunteer.update!(name: "<img src=x> & Co")
      token_record.update!(name: "<script>a</script>")
      get probe(note: "<b>bold</b>\u202Eevil")["approval_url"]

      expect(page_text).to include("<img src=x> & Co (Volunteer", "<script>a</script>", "<b>bold</b><U+202E>evil")
      expect(html.css(".mcp-page img, .mcp-page .panel script, .mcp-page b")).to be_empty
    end
  end

  it "is spent by a body that fails" do
    probe_action(confirm: true) { resource.increment!(:hours) && raise("Boom") }
    asked = probe
    decide(asked, "Approve")

    expect([probe, probe, runs, reported_errors.size]).to match([fail_with(:failed), need_approval, 1, 1])
    expect(get(asked["approval_url"]) && shown).to include("did not succeed", "Failed").and exclude("it has run")
  end

  it "does not say that an action has run when it was not seen to do anything" do
    probe_action(confirm: true) { head :ok }
    asked = probe
    decide(asked, "Approve") && probe

    expect(get(asked["approval_url"]) && shown).to include("not seen to do anything").and exclude("it has run")
  end

  it "shows an update by its labels, with old values, names and a link" do
    on_events { mcp confirm: true }
    event = create_event
    get edit(event, team_id: front_desk.id, indoors: false, sponsor_id: 7, door_secret: "Sesame")["approval_url"]

    expect(shown).to include("Team Kitchen → Front desk", "Indoors Yes → No", "Sponsor's id (empty) → #7").and exclude("team id", "team_id")
    expect([html.at_css(".mcp-list a")["href"], response.body]).to match([end_with("/admin/events/#{event.id}"), exclude("Sesame")])
  end

  it "can be given for a record that none of the user's pages shows" do
    on_volunteers { actions :all, except: %i[index show edit update] }
    counting_action(confirm: true)
    decide(probe, "Approve")

    expect([shown, probe]).to match([/Volunteer 1/, be_done])
  end

  it "names every record of a batch, and is bound to them all" do
    on_volunteers { mcp confirm: %i[suspend] }
    suspend = -> { call("volunteer_suspend", ids: [volunteer.id, outsider.id], reason: "Strike") }
    decide(suspend.call, "Approve")
    expect(page_text).to include("Suspend volunteers", volunteer.name, outsider.name, "Reason Strike")

    outsider.update!(hours: 1)
    decide(suspend.call, "Approve")
    expect([Volunteer.suspended.count, suspend.call, Volunteer.suspended.count]).to match([0, be_done, 2])
  end

  it "holds a collection action and a page's" do
    probe_action(:collection, confirm: :in_admin) { Skill.create!(name: "New") && head(:ok) }
    register { ActiveAdmin.register_page("Dashboard") { mcp_action :publish_rota, description: "Publish", confirm: true } }

    %w[volunteer_probe dashboard_publish_rota].each do |name|
      decide(call(name), "Approve")
      expect([call(name), call(name)]).to match([be_done, need_approval])
    end
    expect([Skill.count, enqueued_jobs.size]).to eq([1, 1])
  end

  it "names the parent of a nested collection" do
    register_on(Shift) { collection_action(:wipe, method: :post, mcp: { description: "Wipe", confirm: true }) { head :ok } }
    get call("shift_wipe", parent_id: kitchen.id)["approval_url"]

    expect(page_text).to include("Kitchen (Team ##{kitchen.id})")
  end

  it "holds the built-in writes that the resource names, and no others" do
    on_events { mcp confirm: %i[destroy] }
    event = create_event
    expect(edit(event, title: "Fair")).to include("updated" => %w[title])

    decide(leaving_the_database_as_it_is { destroy("Event", id: event.id) }, "Approve")
    expect(page_text).to include("Delete: Event", "Fair (Event ##{event.id})")
    expect([destroy("events", id: event.id), Event.count]).to match([exclude("code"), 0])
  end

  it "holds every write of a resource with confirm: true" do
    on_events { mcp confirm: true }
    event = create_event
    writes = [-> { create("Event", attributes: { team_id: kitchen.id, title: "Fair", activities_attributes: [{ title: "Tour" }] }) },
              -> { edit(event, title: "Fête") }, -> { add_comment("Event", id: event.id, body: "Hello") }]
    pages = writes.map do |write|
      decide(leaving_the_database_as_it_is(&write), "Approve")
      page_text.tap { expect(write.call).to exclude("code") }
    end

    expect(pages).to match([/Create: Event.*Activities title: Tour/, /Title Open day → Fête/, /Comment on: Event.*Hello/])
    expect([Event.pluck(:title).sort, ActiveAdmin::Comment.count]).to eq([%w[Fair Fête], 1])
  end

  it "is asked for in the resource's own namespace" do
    register { ActiveAdmin.register(Volunteer, as: "Applicant", namespace: :recruiting) { mcp confirm: true } }
    applicant = create_volunteer(status: :pending)
    asked = call(action_tools.grep(/\Arecruiting_/).first, id: applicant.id)

    expect(asked["approval_url"]).to start_with("http://www.example.com/recruiting/mcp/approval")
    expect(decide(asked, "Approve") && approvals.sole.state).to eq("approved")
  end

  it "hides a resource whose confirm: names no action" do
    on_events { mcp confirm: %i[destory] }

    expect([mistakes.to_s, destroy("Event", id: create_event.id)]).to match([/destory.*destroy/, fail_with(:not_found)])
  end
end
