# frozen_string_literal: true

RSpec.describe "Finding an action's record" do
  it "reads a record out of scope_to the same as one that does not exist" do
    own, other = [admin, coordinator].map { |user| user.reminders.create!(body: "Call back") }
    refused = call("reminder_complete", id: other.id)
    other.delete

    expect(refused).to fail_with(:not_found).and eq(call("reminder_complete", id: other.id))
    expect(call("reminder_complete", id: own.id)).to be_done
    expect(own.reload.done).to be(true)
  end

  it "does not act on part of an id" do
    ["#{volunteer.id},#{outsider.id}", "#{volunteer.id}.9", "#{volunteer.id}/../1", "9" * 60, "é"].each do |id|
      expect(call("volunteer_flag", id:)).to fail_with(:not_found)
    end
    expect(volunteer.reload).not_to be_flagged
    expect(call("volunteer_flag", id: " #{volunteer.id} ")).to be_done
  end

  it "takes a slug or a primary key" do
    kitchen.update!(slug: "st.-anne/kitchen")

    expect(call("team_toggle_recruiting", id: "st.-anne/kitchen")).to be_done
    expect(call("team_toggle_recruiting", id: front_desk.id)).to be_done
    expect(Team.pluck(:recruiting)).to eq([true, true])
    expect(call("team_toggle_recruiting", id: "garden")).to fail_with(:not_found)
  end

  it "does not take a primary key for another record's slug" do
    register_on(Team) { controller { def find_resource = params[:id] == "kitchen" ? Team.last : Team.find(0) } }
    [kitchen, front_desk].each(&:reload)

    expect(call("team_toggle_recruiting", id: kitchen.id)).to fail_with(:not_found)
    expect(Team.pluck(:recruiting)).to eq([false, false])
  end

  it "treats a finder's nil as not found" do
    on_volunteers { controller { def find_resource = Volunteer.find_by(email: params[:id]) } }

    expect(call("volunteer_flag", { id: "nobody@example.com" }, as: coordinator)).to fail_with(:not_found)
    expect(call("volunteer_flag", { id: volunteer.email }, as: coordinator)).to be_done
  end

  describe "under a parent" do
    let!(:shift) { create_shift }

    it "reads the parent from the record, and gives the body its decorator" do
      expect(call("shift_cancel", id: shift.id)).to be_done.and include(
        "flash" => { "notice" => "Cancelled Lunch at 12:00." }, "redirect_to" => end_with("/teams/kitchen/shifts")
      )
      expect(shift.reload).to be_cancelled
    end

    it "refuses another parent" do
      expect(call("shift_cancel", id: shift.id, parent_id: front_desk.slug)).to fail_with(:not_found)
      expect(shift.reload).not_to be_cancelled
      expect(call("shift_cancel", id: shift.id, parent_id: "kitchen")).to be_done
    end

    it "takes the parent's primary key too" do
      expect(call("shift_upcoming", parent_id: kitchen.id)["data"]).to match([include("id" => shift.id)])
    end

    it "needs parent_id where no record names it" do
      expect(call("shift_upcoming")).to fail_with(:invalid_arguments, /parent_id is required/)
      expect(call("shift_cancel", id: "lunch")).to fail_with(:invalid_arguments, /parent_id is required/)
      expect(call("shift_upcoming", parent_id: "garden")).to fail_with(:not_found)
      expect(call("shift_upcoming", parent_id: "kitchen")["data"]).to match([include("id" => shift.id)])
    end

    it "reads a record out of scope the same as one that does not exist" do
      register_on(Shift) { controller { def scoped_collection = super.where(title: "Dinner") } }
      refused = call("shift_cancel", id: shift.id)
      shift.delete

      expect(refused).to fail_with(:not_found).and eq(call("shift_cancel", id: shift.id))
    end

    it "keeps a batch to one parent" do
      shifts = [shift, create_shift, create_shift(team: front_desk)].each { |one| one.update!(cancelled: true) }

      expect(call("shift_restore", ids: shifts.map(&:id))).to fail_with(:not_found, /one parent/)
      expect(Shift.pluck(:cancelled)).to all(be(true))
      expect(call("shift_restore", ids: shifts.first(2).map(&:id))).to be_done
      expect(Shift.order(:id).pluck(:cancelled)).to eq([false, false, true])
    end

    it "works with and without an optional parent" do
      register_on(Volunteer, as: "Member") do
        belongs_to :team, optional: true, finder: :find_by_slug!
        controller { defaults collection_name: "volunteers" }
        member_action(:where, mcp: { description: "Where", read_only: true }) { render json: [request.path] }
      end

      expect(call("member_where", id: volunteer.id)["data"]).to eq(["/admin/members/#{volunteer.id}/where"])
      expect(call("member_where", id: volunteer.id, parent_id: "kitchen")["data"]).to match([%r{/teams/kitchen/members}])
      expect(call("member_where", id: outsider.id, parent_id: "kitchen")).to fail_with(:not_found)
    end
  end

  describe "in another namespace" do
    let(:applicant) { create_volunteer(status: :pending) }

    it "uses that namespace's scope and its Pundit policy" do
      elsewhere = create_volunteer(status: :pending, team: front_desk)

      expect(call("recruiting_applicant_accept", id: volunteer.id)).to fail_with(:not_found)
      expect(call("recruiting_applicant_accept", { id: elsewhere.id }, as: coordinator)).to fail_with(:not_authorized, /:accept/)
      expect(call("recruiting_applicant_accept", { id: applicant.id }, as: viewer)).to be_an_unknown_tool
      expect(call("recruiting_applicant_accept", { id: applicant.id }, as: coordinator)).to be_done
      expect([applicant, elsewhere].map { |one| one.reload.status }).to eq(%w[active pending])
    end

    it "hides a tool that the policy refuses, although a subclass has no policy" do
      stub_const("Trainee", Class.new(Volunteer))

      expect(tools(as: viewer)).to exclude("recruiting_applicant_accept")
      expect(call("recruiting_applicant_accept", { id: applicant.id }, as: viewer)).to be_an_unknown_tool
      expect(call("recruiting_applicant_accept", { id: applicant.id }, as: coordinator)).to be_done
    end

    it "is prefixed unless it is the first, and absent unless it is listed" do
      configure(namespaces: %i[recruiting])

      expect(action_tools).to eq(%w[applicant_accept])
    end

    it "can be the root namespace" do
      register_on(WarningCategory, namespace: false) do
        collection_action(:total, mcp: { description: "Count", read_only: true }) { render json: [request.path] }
      end
      undo << -> { ActiveAdmin.application.namespaces.instance_variable_get(:@namespaces).delete(:root) }
      configure(namespaces: %i[admin root])

      expect(call("root_warning_category_total")["data"]).to eq(["/warning_categories/total"])
      expect(tools).to include("root_warning_category_total")
    end
  end

  it "checks the filters of an action that declares q, since Ransack would drop a wrong one" do
    probe_action(:collection, params: { q: { type: :object } }) do
      batch_action_collection.update_all(flagged: true) && head(:ok)
    end
    outsider

    expect(call("volunteer_probe", { q: { nmae_eq: volunteer.name } })).to fail_with(:invalid_arguments, /"name_eq"/)
    expect(call("volunteer_probe", { q: { updated_at_null: false } })).to fail_with(:invalid_arguments, /not a filter/)
    expect(call("volunteer_probe", { q: { name_eq: volunteer.name } })).to be_done
    expect(Volunteer.where(flagged: true)).to eq([volunteer])
  end

  it "hides a tool whose param a route segment would overwrite" do
    echo_action(locale: {})
    expect(tools).to include("volunteer_probe")

    draw_routes { scope(":locale") { ActiveAdmin.routes(self) } }
    expect([tools, mistakes]).to match([exclude("volunteer_probe"), [/cannot be named "locale"/]])
  end

  it "does not read an id with more after it as its leading number" do
    flagging_action

    ["#{volunteer.id},99", "+#{volunteer.id},99", "+#{volunteer.id}.9"].each do |id|
      expect(call("volunteer_probe", { id: })).to fail_with(:not_found)
    end
    expect(volunteer.reload).not_to be_flagged
  end
end
