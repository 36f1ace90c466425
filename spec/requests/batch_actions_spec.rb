# frozen_string_literal: true

RSpec.describe "Batch actions" do
  def suspend(records, arguments = {}, options = {})
    call("volunteer_suspend", { ids: records.map { _1.try(:id) || _1 }, reason: "Audit", **arguments }, options)
  end

  # Adds volunteer_probe, which answers with what its body was given.
  def echo_batch(mcp: {}, **options)
    on_volunteers do
      batch_action(:probe, **options, mcp: { description: "Probe", **mcp }) { |*given| render json: given }
    end
  end

  def inputs(arguments = {}, options = {})
    result = call("volunteer_probe", { ids: [volunteer.id], **arguments }, options)
    result.dig("data", 1) || result
  end

  let(:pair) { [volunteer, create_volunteer] }

  it "run on every id, and report each record and mail" do
    result = suspend(pair, { notify: true }, as: coordinator)

    expect(result).to be_done.and include("effects" => include("writes" => 2, "mails" => 2)).and exclude("note")
    expect(result.dig("effects", "records").pluck("id")).to match_array(pair.map(&:id))
    expect(Volunteer.pluck(:status, :status_reason)).to eq([%w[suspended Audit]] * 2)
  end

  it "refuse the whole call for one id that is out of scope, missing or only partly an id" do
    [outsider.id, 0, "#{volunteer.id}x"].each do |id|
      expect(suspend([*pair, id], {}, as: coordinator)).to fail_with(:not_found).and include("details" => ["#{id} was not found."])
    end
    expect(Volunteer.suspended).to be_empty
    expect(suspend([*pair, outsider])).to be_done
  end

  it "refuse the whole call for one record that the adapter refuses" do
    change_namespace(authorization_adapter: adapter { |action, record = nil| action != :suspend || record.hours.zero? })
    busy = create_volunteer(hours: 3)

    expect(suspend([volunteer, busy])).to fail_with(:not_authorized, /:suspend/).and include("details" => [/\A#{busy.id} /])
    expect(Volunteer.suspended).to be_empty
    expect(suspend([volunteer])).to be_done
  end

  it "keep to the adapter's scope on a tab that starts again from the model" do
    on_volunteers { scope(:everyone) { Volunteer.unscoped } }
    echo_batch
    allow_any = Class.new(ActiveAdmin::CanCanAdapter) { def authorized?(*) = true }
    change_namespace(authorization_adapter: allow_any)

    expect(inputs({ ids: [outsider.id], scope: "everyone" }, as: coordinator)).to fail_with(:not_found)
    expect(inputs({ scope: "everyone" }, as: coordinator)).to eq({})
  end

  it "send each id once, as a string, and give those to permission:" do
    seen = []
    echo_batch(mcp: { permission: ->(ids) { seen << ids } })

    expect(call("volunteer_probe", ids: [volunteer.id, " #{volunteer.id}"]).dig("data", 0)).to eq([volunteer.id.to_s])
    expect(seen).to eq([[volunteer.id.to_s]])
  end

  it "need some ids, and no more than batch_ids" do
    limits.batch_ids = 2

    expect(suspend([])).to fail_with(:invalid_arguments, /ids cannot be empty/)
    expect(suspend([*pair, outsider])).to fail_with(:too_large, /2 at most/)
    expect(suspend(pair)).to be_done
  end

  it "say which records a body passed over" do
    on_volunteers do
      batch_action(:probe, mcp: { description: "Probe" }) do |ids|
        Volunteer.find(ids).each { |one| one.update(hours: one.hours - 1) }
        redirect_to collection_path, notice: "All done!"
      end
    end
    result = call("volunteer_probe", ids: [create_volunteer(hours: 5).id, volunteer.id])

    expect(result).to be_done.and include(
      "unchanged_ids" => [volunteer.id], "note" => /No change was seen/, "validation_errors" => [/#{volunteer.id}: Hours must/]
    )
  end

  describe "tabs and :if" do
    let(:applicant) { create_volunteer(status: :pending) }

    it "need the tab that the records are on" do
      expect(suspend([applicant])).to fail_with(:not_found, /scope/)
      expect(suspend([applicant], scope: "pendng")).to fail_with(:invalid_arguments, /Did you mean "pending"/)
      expect(applicant.reload).to be_pending
      expect(suspend([applicant], scope: " Pending")).to be_done
    end

    it "refuse a scope where there are no tabs" do
      expect(call("shift_restore", ids: [create_shift.id], scope: "all")).to fail_with(:invalid_arguments, /no tabs/)
    end

    it "offer only the tabs that this user is shown" do
      on_volunteers { scope("Flagged", if: -> { current_admin_user.admin? }) { |rows| rows.where(flagged: true) } }
      volunteer.update!(flagged: true)

      expect(properties("volunteer_suspend", as: coordinator).dig("scope", "enum")).to exclude("flagged")
      expect(suspend([volunteer], { scope: "flagged" }, as: coordinator)).to fail_with(:invalid_arguments)
      expect(properties("volunteer_suspend").dig("scope", "enum")).to include("flagged")
      expect(suspend([volunteer], scope: "flagged")).to be_done
    end

    it "stay listed when :if depends on the tab, and are decided at the call" do
      expect(tools).to include("volunteer_approve")
      expect(call("volunteer_approve", ids: [applicant.id], scope: "all")).to fail_with(:not_permitted)
      expect(applicant.reload).to be_pending
      expect(call("volunteer_approve", ids: [applicant.id], scope: "pending")).to be_done
      expect(applicant.reload).to be_active
    end

    it "stay listed when :if reads the page's variables" do
      echo_batch(if: proc { @current_scope.id == "pending" && !@volunteers.nil? })

      expect(tools).to include("volunteer_probe")
      expect(inputs).to fail_with(:not_permitted)
      expect(inputs(ids: [applicant.id], scope: "pending")).to eq({})
    end

    it "stay listed when :if depends on the parent" do
      register_on(Shift) { batch_action(:probe, if: proc { @team&.recruiting? }, mcp: { description: "Probe" }) { head :ok } }

      expect(tools).to include("shift_probe")
      expect(call("shift_probe", ids: [create_shift.id])).to fail_with(:not_permitted)
      kitchen.update!(recruiting: true)
      expect(call("shift_probe", ids: [create_shift.id])).to include("status" => 200)
    end

    it "are hidden from a user whom :if always refuses" do
      change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)
      echo_batch(if: proc { current_admin_user.admin? })

      expect(tools(as: viewer)).to exclude("volunteer_probe")
      expect(inputs({}, as: viewer)).to fail_with(:not_permitted)
      expect(tools).to include("volunteer_probe")
      expect(inputs).to eq({})
    end
  end

  describe "q" do
    it "must hold every id" do
      expect(suspend(pair, q: { name_eq: volunteer.name })).to fail_with(:not_found)
      expect(suspend([volunteer], q: { name_or_email_eq: volunteer.name, hours_in: [0], team_name_cont: "Kit" }.to_json)).to be_done
    end

    {
      { nmae_cont: "a" } => /Did you mean "name_cont"/, { name_or_nope_eq: "a" } => /not a filter/,
      { s: "name asc" } => /q is flat/, { portal_token_start: "a" } => /not a filter/,
      { passport_number_start: "X" } => /not a filter/, { name_cont: " " } => /_null or _blank/,
      { id_in: [] } => /_null or _blank/, { hours_eq: "abc" } => /whole number/,
      { created_at_gt: "last week" } => /YYYY-MM-DD/, { name_null: "perhaps" } => /true or false/,
      { name_eq: %w[a b] } => /takes one value/, { name_eq: { a: 1 } } => /must be a string/,
      { status_reason_null: true } => /not a filter/, { "Name Cont" => "Vol" } => /not a filter/
    }.each do |q, message|
      it "refuses #{q.to_json}" do
        expect(suspend([volunteer], q:)).to fail_with(:invalid_arguments, message)
        expect(volunteer.reload).to be_active
      end
    end

    it "cannot reach a resource outside the token" do
      narrow = token_for(admin, resources: %w[Volunteer])

      expect(suspend([volunteer], { q: { team_name_cont: "Kit" } }, token: narrow)).to fail_with(:invalid_arguments)
      expect(suspend([volunteer], { q: { name_cont: "Vol" } }, token: narrow)).to be_done
    end
  end

  it "match an annotation by title" do
    on_volunteers do
      batch_action("Send Thanks") { head :ok }
      mcp_action "Send Thanks", description: "Thank them"
    end

    expect(call("volunteer_send_thanks", ids: [volunteer.id])).to include("status" => 200)
  end

  context "on ActiveAdmin 3", if: ActiveAdmin::VERSION.start_with?("3") do
    let(:form) do
      { "Reason given" => :textarea, hours: :number, on: :datepicker, notify: :checkbox, team: [nil, ["Kitchen", 7]] }
    end

    it "inherit params from form:, under params:" do
      echo_batch(form:, mcp: { params: { hours: { required: true, minimum: 1 } } })

      expect(properties("volunteer_probe").except("ids", "scope", "q", "idempotency_key")).to eq(
        "reason_given" => { "type" => "string" }, "hours" => { "type" => "number", "minimum" => 1 },
        "on" => { "type" => "string", "format" => "date" }, "notify" => { "type" => "boolean" },
        "team" => { "type" => "string", "enum" => %w[7], "description" => "7 = Kitchen" }
      )
      expect(inputs(reason_given: "x", hours: 2, team: 7, notify: true))
        .to eq("Reason given" => "x", "hours" => "2", "on" => "", "team" => "7", "notify" => "on")
      expect(inputs(hours: 2, notify: "false")).to eq("Reason given" => "", "hours" => "2", "on" => "")
      expect(inputs(hours: 2, team: 8)).to fail_with(:invalid_arguments)
    end

    { "fixed" => { way: %w[later earlier] }, "proc" => -> { { way: [%w[Later later], %w[Earlier earlier]] } } }.each do |kind, ways|
      it "require a select of a #{kind} form that has no blank option" do
        echo_batch(form: ways)

        expect(tools.dig("volunteer_probe", "inputSchema", "required")).to eq(%w[ids way])
        expect([inputs, inputs(way: "")]).to all(fail_with(:invalid_arguments, /way/))
        expect(inputs(way: "earlier")).to eq("way" => "earlier")
      end

      it "send the default of such a select in a #{kind} form" do
        echo_batch(form: ways, mcp: { params: { way: { default: "earlier" } } })

        expect(inputs).to eq("way" => "earlier")
      end
    end

    it "leave a select optional that has a blank option, or none" do
      echo_batch(form: { a: ["", "x"], b: [["Any", nil], %w[X x]], c: [] })

      expect(inputs).to eq({})
    end

    it "work out a proc form for each user, at the listing and at the call" do
      change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)
      echo_batch(form: -> { { role: [current_admin_user.role], **(current_admin_user.admin? ? { note: :text } : {}) } },
                 mcp: { params: { note: { hint: "Why" } } })

      expect(properties("volunteer_probe", as: viewer)).to include("role" => include("enum" => %w[viewer])).and exclude("note")
      expect(inputs({ role: "admin", note: "x", ids: "none" }, as: viewer)["details"].size).to eq(3)
      expect(inputs(role: "admin", note: "x")).to eq("role" => "admin", "note" => "x")
    end

    it "hide only the tool whose form raises" do
      echo_batch(form: -> { raise "no form" })

      expect(tools).to include("volunteer_suspend").and exclude("volunteer_probe")
      expect(inputs).to fail_with(:failed)
      expect(reported_errors.map(&:message)).to eq(["no form"] * 2)
    end

    it "may have a form field named scope, and still refuse malformed ids" do
      register_on(Shift) do
        batch_action(:probe, form: -> { { scope: %w[day week] } }, mcp: { description: "Probe" }) do |_, inputs|
          render json: inputs
        end
      end

      expect(call("shift_probe", { ids: [create_shift.id], scope: "week" })["data"]).to eq("scope" => "week")
      [[], { a: 1 }].each { |ids| expect(call("shift_probe", { ids: })).to fail_with(:invalid_arguments, /ids/) }
    end

    it "are a mistake if form: would drop a param" do
      echo_batch(form: { reason: :text }, mcp: { params: { note: {} } })

      expect(mistakes).to match([/would drop param "note"/])
    end
  end

  context "on ActiveAdmin 4", if: ActiveAdmin::VERSION.start_with?("4") do
    it "take params: alone" do
      echo_batch(mcp: { params: { note: {}, notify: { type: :boolean } } })

      expect(inputs(note: 5, notify: false)).to eq("note" => "5", "notify" => "false")
    end
  end

  describe "a body that changes only some records" do
    let!(:veteran) { create_volunteer(hours: 5) }

    def probe_batch(&body) = on_volunteers { batch_action(:probe, mcp: { description: "Probe" }, &body) }

    it "names those that update_all left alone" do
      probe_batch { |ids| Volunteer.where(id: ids, hours: 0).update_all(flagged: true) && head(:ok) }

      expect(call("volunteer_probe", { ids: [volunteer.id, veteran.id] })).to include("unchanged_ids" => [veteran.id])
      expect(call("volunteer_probe", { ids: [create_volunteer.id] })).to be_done.and exclude("note")
    end

    it "says so when it wrote only elsewhere" do
      probe_batch { WarningCategory.create!(name: "Audit") && head(:ok) }

      expect(call("volunteer_probe", { ids: [veteran.id] })).to include("note" => /None of the selected records/)
    end

    it "is refused a record that the app's own find_collection keeps off the index" do
      on_volunteers { controller { def find_collection(options = {}) = super.where(hours: 0) } }
      probe_batch { |ids| Volunteer.where(id: ids).update_all(flagged: true) && head(:ok) }

      expect(call("volunteer_probe", { ids: [volunteer.id, veteran.id] })).to fail_with(:not_found)
      expect(call("volunteer_probe", { ids: [volunteer.id] })).to be_done
      expect(Volunteer.where(flagged: true)).to eq([volunteer])
    end
  end
end
