# frozen_string_literal: true

RSpec.describe "The rows that a read gives" do
  def every_read(resource, id, **options)
    [query(resource, **options), aggregate(resource, **options), show(resource, id:, **options), describe_resource(resource, **options)]
  end

  def listed(**options) = call("list_resources", {}, options)["resources"].to_h { |one| one.values_at("name", "can") }

  it "are those of CanCanCan's scope" do
    outsider

    expect(queried("Volunteer", as: coordinator)).to be_empty
    volunteer
    expect(queried("Volunteer", as: coordinator)).to eq([volunteer.id])
    expect(aggregate("Volunteer", as: coordinator)["groups"]).to eq([{ "count" => 1 }])
    expect(show("Volunteer", id: outsider.id, as: coordinator)).to fail_with(:not_authorized)
    expect(show("Volunteer", id: volunteer.id, as: coordinator)).to include("id" => volunteer.id)
  end

  it "are those of Pundit's scope and scoped_collection, for a model that is registered twice" do
    own, other = [kitchen, front_desk].map { |team| create_volunteer(team:, status: :pending) }
    volunteer

    expect(queried("Recruiting::Applicant")).to contain_exactly(own.id, other.id)
    expect(queried("applicants", as: coordinator)).to eq([own.id])
    expect(queried("Volunteer")).to eq([volunteer.id])
  end

  it "are those of scope_to, and another's reads as missing" do
    own, other = [admin, viewer].map { |user| user.reminders.create!(body: "Call back") }

    expect(queried("Reminder")).to eq([own.id])
    expect(show("Reminder", id: other.id).to_json.sub(other.id.to_s, "0")).to eq(show("Reminder", id: 0).to_json)
    expect(show("Reminder", id: 0)).to fail_with(:not_found)
  end

  it "are on the default tab, but show opens a record on any" do
    pending_one = create_volunteer(status: :pending)

    expect(query("Volunteer")).to include("scope" => "active", "total" => 0)
    expect(aggregate("Volunteer", scope: "all")).to include("scope" => "all", "groups" => [{ "count" => 1 }])
    expect(show("Volunteer", id: pending_one.id)).to include("id" => pending_one.id)
  end

  it "are not on a tab that this user is not shown" do
    on_volunteers { scope("Flagged", if: -> { current_admin_user.admin? }) { |rows| rows.where(flagged: true) } }

    expect(query("Volunteer", scope: "flagged")).to include("scope" => "flagged")
    expect(query("Volunteer", scope: "flagged", as: viewer)).to fail_with(:invalid_arguments)
    expect(describe_resource("Volunteer", as: viewer)["scopes"]).not_to include("flagged")
  end

  it "follow single-table inheritance" do
    post = create_post
    appeal = Appeal.create!(title: "Give")

    expect([queried("Post", :type), queried("Appeal")]).to eq([["Appeal", nil], [appeal.id]])
    expect(show("Appeal", id: post.id)).to fail_with(:not_found)
  end

  it "are found by UUID, by slug and through a parent" do
    donation = create_donation
    shift = create_shift

    expect(show("Donation", id: donation.id)).to include("id" => donation.id)
    expect(show("Donation", id: "not-a-uuid")).to fail_with(:not_found)
    expect([kitchen.id, kitchen.slug].map { |id| show("Team", id:)["id"] }).to eq([kitchen.id] * 2)
    expect(show("Shift", id: shift.id)["url"]).to end_with("/admin/teams/kitchen/shifts/#{shift.id}")
    expect(show("Shift", id: shift.id, parent_id: front_desk.slug)).to fail_with(:not_found)
  end

  it "count once, whatever the scope joins" do
    on_volunteers { controller { def scoped_collection = super.joins(:warnings) } }
    pair = [create_volunteer(hours: 3), create_volunteer(hours: 4)]
    (pair * 3).each { |one| one.warnings.create!(reason: "Late", severity: "low", issued_by: admin) }

    expect(query("Volunteer", limit: 1)).to include("total" => 2, "next_offset" => 1)
    expect(queried("Volunteer", order: "hours_desc")).to eq(pair.reverse.map(&:id))
    expect(aggregate("Volunteer", metrics: %w[count sum:hours])["groups"]).to eq([{ "count" => 2, "sum:hours" => 7 }])
  end

  it "keep their order from page to page, whatever the scope joins" do
    on_volunteers { controller { def scoped_collection = super.left_joins(:warnings) } }
    insert_volunteers(60) { |number| { hours: number * 37 % 61 } }

    expect([0, 25, 50].flat_map { |offset| queried("Volunteer", order: "hours_desc", offset:) }).to eq(Volunteer.order(hours: :desc).ids)
  end

  it "may come from a grouped scope with its own columns and order" do
    on_volunteers do
      config.sort_order = "tally_desc"
      controller do
        def scoped_collection = super.left_joins(:warnings).group(:id).select("volunteers.*, COUNT(volunteer_warnings.id) AS tally")
      end
      index { column(:tally) }
    end
    2.times { volunteer.warnings.create!(reason: "Late", severity: "low", issued_by: admin) }
    outsider

    expect(queried("Volunteer", :display).pluck("Tally")).to eq(%w[2 0])
    expect(aggregate("Volunteer")["groups"]).to eq([{ "count" => 2 }])
  end

  it "are none for a user whom the admin turns away" do
    results = [call("list_resources", {}, as: departed), *every_read("Volunteer", volunteer.id, as: departed),
               query("Voluntear", as: departed), query("Shift", as: departed), query("Volunteer", limit: -1, as: departed)]

    expect(results).to all(fail_with(:not_authorized))
    expect(tools(as: departed)).to be_empty
  end

  it "are none of a resource that the adapter refuses" do
    expect(every_read("Donation", create_donation.id, as: viewer)).to all(fail_with(:not_authorized))
    expect([listed, listed(as: viewer)]).to match([include("Donation"), exclude("Donation")])
  end

  it "are none of a resource that is hidden, or outside the token" do
    register_on(Skill) { mcp false }
    token = token_for(admin, resources: %w[Post], scopes: %w[read])

    expect(every_read("Skill", Skill.create!(name: "Driving").id)).to all(fail_with(:not_found))
    expect(every_read("Volunteer", volunteer.id, token:)).to all(fail_with(:not_found))
    expect(listed(token:).keys).to eq(%w[Post])
    expect(listed.keys).to include("Post").and exclude("Skill", "Comment", "Dashboard")
  end

  it "are none where a before_action halts" do
    on_volunteers { before_action { redirect_to "/", alert: "Admins only" unless current_admin_user.admin? } }

    expect(every_read("Volunteer", volunteer.id, as: viewer))
      .to all(fail_with(:refused).and(include("flash" => { "alert" => "Admins only" })))
    expect(every_read("Volunteer", volunteer.id)).to all(exclude("code"))
  end

  it "need the page that would give them" do
    register_on(Skill) { actions :show }
    skill = Skill.create!(name: "Driving")

    expect([query("Skill"), aggregate("Skill"), show("Applicant", id: volunteer.id)]).to all(fail_with(:not_available))
    expect(show("Skill", id: skill.id)["record"]).to include("name" => "Driving")
    expect(listed).to include("Skill" => %w[describe_resource show add_comment],
                              "Recruiting::Applicant" => %w[describe_resource query aggregate])
  end

  describe "where the app overrides an action" do
    it "are those that it chooses" do
      on_volunteers { controller { def index = index! { @volunteers = @volunteers.where(flagged: true) } } }
      flagged = create_volunteer(flagged: true)
      volunteer

      expect(queried("Volunteer")).to eq([flagged.id])
    end

    it "pass its guard, and what it writes is kept as in the browser" do
      on_volunteers do
        controller do
          def show
            resource.update!(hours: 99)
            resource.flagged? ? redirect_to("/") : super
          end
        end
      end

      expect(show("Volunteer", id: create_volunteer(flagged: true).id)).to fail_with(:refused)
      expect(show("Volunteer", id: volunteer.id)["record"]).to include("hours" => 99)
      expect(Volunteer.pluck(:hours)).to eq([99, 99])
    end
  end

  it "say so when the app adds a filter of its own" do
    on_volunteers { before_action(only: :index) { params[:q] ||= { flagged_eq: true } } }
    volunteer

    expect(query("Volunteer")).to include("total" => 0, "note" => /flagged_eq/)
    expect(query("Volunteer", q: { hours_eq: 0 })).to include("total" => 1).and exclude("note")
  end

  it "are a failure, without its text, when the app raises" do
    on_volunteers { controller { def scoped_collection = super.where("private_detail = 1") } }

    expect(query("Volunteer")).to fail_with(:failed).and(satisfy { |result| result.to_json.exclude?("private_detail") })
    expect(listed).to include("Team")
    expect(reported_errors).to all(be_a(ActiveRecord::StatementInvalid)).and be_present
  end
end
