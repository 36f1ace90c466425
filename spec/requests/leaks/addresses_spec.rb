# frozen_string_literal: true

RSpec.describe "A record's address" do
  def reply(name, **arguments) = rpc("tools/call", { name:, arguments: }).fetch("result")

  # Each call that gives the address, and whether its reply has this part of it.
  def telling(part, calls) = calls.map { |name, arguments| [name, reply(name, **arguments).to_json.include?(part)] }

  describe "that is made of its name" do
    let(:calls) do
      one = { resource: "Volunteer", id: volunteer.id }
      [["show", one], ["query", { resource: "Volunteer" }], ["search", { text: "zed@example.com" }],
       ["update", { **one, attributes: { hours: 3 } }],
       ["plan_changes", { tool: "update", arguments: { resource: "Volunteer", attributes: { hours: 4 } }, ids: [volunteer.id] }],
       ["create", { resource: "Volunteer", attributes: { name: "Zed Quill", email: "al@example.com", team_id: kitchen.id } }]]
    end

    before do
      volunteer.update!(name: "Zed Quill", email: "zed@example.com")
      allow_any_instance_of(Volunteer).to receive(:to_param) { |one| "#{one.id}-#{one.name.parameterize}" }
    end

    it("is given where the name is readable") { expect(telling("zed-quill", calls)).to all(end_with(true)) }

    [{ hide: %i[name] }, { only: %i[email hours] }].each do |options|
      it "is left out under #{options.keys.first}:" do
        on_volunteers { mcp(**options) }

        expect(telling("zed-quill", calls)).to all(end_with(false))
        expect(show("Volunteer", id: volunteer.id)).to include("id" => volunteer.id).and exclude("url")
        expect(volunteer.reload.hours).to eq(3)
      end
    end
  end

  describe "that holds its parent's slug" do
    let(:calls) do
      [["show", { resource: "Shift", id: create_shift.id }], ["query", { resource: "Shift" }],
       ["query", { resource: "Shift", parent_id: kitchen.id }], ["show", { resource: "Team", id: kitchen.id }]]
    end

    before { kitchen.update!(slug: "back-room") }

    it "is in an action's redirect, unless only: leaves it out" do
      toggle = -> { call("team_toggle_recruiting", id: "back-room")["redirect_to"] }
      expect(toggle.call).to end_with("/admin/teams/back-room")

      register_on(Team) { mcp only: %i[name] }
      expect(toggle.call).to end_with("/admin/teams/[FILTERED]")
    end

    it "is given where only: lists the slug" do
      register_on(Team) { mcp only: %i[slug] }

      expect(telling("/teams/back-room", calls)).to all(end_with(true))
    end

    it "is left out only under the parent, where that is optional" do
      register_on(Volunteer, as: "Member") do
        belongs_to :team, finder: :find_by_slug!, optional: true
        controller { defaults collection_name: "volunteers" }
      end
      urls = -> { [{}, { parent_id: kitchen.id }].map { |under| show("Member", id: volunteer.id, **under)["url"] } }
      expect(urls.call).to match([%r{/admin/members/}, %r{/teams/back-room/members/}])

      register_on(Team) { mcp only: %i[name] }
      expect(urls.call).to match([%r{/admin/members/}, nil])
    end

    [{ hide: %i[slug] }, { only: %i[name] }].each do |options|
      it "is left out under the parent's #{options.keys.first}:" do
        register_on(Team) { mcp(**options) }

        expect(telling("/teams/", calls)).to all(end_with(false))
      end
    end
  end

  describe "in a redirect" do
    let(:event) { create_event(title: "Fête", door_secret: "Open Sesame") }

    def visit_event(**options, &slug)
      extra_model("Fair", table: "events") { define_method(:to_param, &slug) }
      register_on(Fair) do
        config.filters = false
        mcp(**options) if options.any?
        before_action(only: :show) { redirect_to resource_path(resource) }
        member_action(:visit, method: :post, mcp: { description: "x" }) { redirect_to resource_path(resource) }
      end
      results = [call("fair_visit", id: event.id), show("Fair", id: event.id)]
      results.map { |result| File.basename(result.fetch("redirect_to") { raise result.to_s }) }
    end

    [{}, { hide: %i[summary] }].each do |options|
      it "is given where it is made of nothing closed, under #{options}" do
        expect(visit_event(**options) { "#{id}-#{title}" }).to all(eq("#{event.id}-F%C3%AAte"))
      end
    end

    it "is filtered where it is made of what hide: closes" do
      expect(visit_event(hide: %i[title]) { "#{id}-#{title.parameterize}" }).to all(eq("[FILTERED]"))
    end

    it "is filtered where it is made of what is secret by its name, even if the record remembers it" do
      expect(visit_event { @visit_event ||= "#{id}-#{door_secret.parameterize}" }).to all(eq("[FILTERED]"))
    end

    it "is given where reveal: opens that" do
      expect(visit_event(reveal: %i[door_secret]) { "#{id}-#{door_secret.parameterize}" }).to all(eq("#{event.id}-open-sesame"))
    end

    it "is filtered where it is made of another record's secret" do
      extra_model("Stall", table: "activities") { belongs_to :event }.define_method(:to_param) { "#{id}-#{event.door_secret.parameterize}" }
      register_on(Stall) { member_action(:visit, method: :post, mcp: { description: "x" }) { redirect_to resource_path(resource) } }

      expect(call("stall_visit", id: Stall.create!(event:, title: "Tea").id)["redirect_to"]).to end_with("/stalls/[FILTERED]")
    end

    it "is judged for a parent too, and by the declarations where the call loaded no such record" do
      probe_action(params: { to: {} }) { redirect_to admin_team_shifts_path(params[:to] || resource.team) }
      told = -> { [probe, probe(to: "other")].map { |result| result["redirect_to"][%r{teams/(.+)/shifts}, 1] } }
      expect(told.call).to eq(%w[kitchen other])

      register_on(Team) { mcp hide: %i[name] }
      expect(told.call).to eq(%w[kitchen [FILTERED]])

      register_on(Team) { mcp hide: %i[slug] }
      expect(told.call).to all(eq("[FILTERED]"))
    end

    it "costs no statement" do
      probe_action(params: { to: {} }) { redirect_to params[:to] }
      targets = ["/admin", "/admin/volunteers/#{volunteer.id}", "/admin/teams/kitchen"]
      counts = Array.new(2) { targets.map { |to| statements_during { probe(to:) }.size } }.last

      expect(counts.uniq).to be_one
    end
  end

  it "is given under only: where it holds just the primary key" do
    on_volunteers { mcp only: %i[hours] }

    expect(show("Volunteer", id: volunteer.id)["url"]).to end_with("/admin/volunteers/#{volunteer.id}")
  end
end
