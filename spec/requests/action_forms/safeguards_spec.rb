# frozen_string_literal: true

RSpec.describe "The checks round an action's form" do
  let(:drawn) { [] }

  # Its page counts a view and sends a mail. A flagged volunteer's has no form.
  def adding_hours(**mcp)
    views = drawn
    probe_action(method: %i[get post], form: true, **mcp) do
      next resource.update!(hours: resource.hours + params[:count].to_i, flagged: params[:last] == "1") && head(:ok) if request.post?

      views << resource.update!(status_reason: "Viewed")
      VolunteerMailer.notice(resource, "Viewed").deliver_now
      render inline: "<%= form_tag { select_tag(:count, options_for_select(1..3)) + check_box_tag(:last) } unless resource.flagged %>"
    end
  end

  it "opens the page as a probe" do
    adding_hours

    expect { expect(fill_in(count: 2)).to be_done.and include("effects" => include("writes" => 1, "mails" => 0)) }
      .not_to change(ActionMailer::Base.deliveries, :size)
    expect([drawn, volunteer.reload]).to match([[true], have_attributes(hours: 2, status_reason: nil)])
  end

  it "describes it as a probe too" do
    adding_hours
    volunteer

    expect { leaving_the_database_as_it_is { action_fields } }.not_to change(ActionMailer::Base.deliveries, :size)
    expect([drawn, calls.to_a]).to eq([[true], []])
  end

  it "draws nothing before the gates have passed" do
    adding_hours(permission: ->(one) { one.hours.zero? || "Has hours" })
    volunteer.update!(hours: 1)

    expect([fill_in(count: 9), call("describe_form", tool: "volunteer_probe", id: volunteer.id)])
      .to all(fail_with(:not_permitted, /Has hours/))
    expect(probe(id: 0, attributes: { count: 9 })).to fail_with(:not_found)
    expect(drawn).to be_empty
    expect(call("describe_form", tool: "volunteer_probe", id: outsider.id)).to include("attributes")
  end

  it "is unknown to a user or a token without the tool" do
    adding_hours
    reader = token_for(admin, scopes: %w[read])
    described = [{ as: viewer }, { token: reader }].map { |who| call("describe_form", { tool: "volunteer_probe", id: volunteer.id }, who) }

    expect([probe(as: viewer), probe(token: reader)]).to all(be_an_unknown_tool)
    expect(described).to all(eq(call("describe_form", tool: "no_such_tool")))
    expect(drawn).to be_empty
  end

  it "needs the page's own permission too, and names the one that is missing" do
    probe_action(form: true) { head :ok }
    on_volunteers { action_item(:probe, only: :show) { button_to "Go", probe_admin_volunteer_path(resource) } }
    expect(probe).to be_unconfirmed

    change_namespace(authorization_adapter: adapter { |action, subject| action != :read || !subject.is_a?(Volunteer) })
    expect(probe).to fail_with(:not_authorized, /:read/)
  end

  it "lets a callback of the POST depend on the form's params" do
    adding_hours
    on_volunteers { before_action(only: :probe) { params.require(:count) if request.post? } }

    expect([fill_in(count: 1), runs]).to match([be_done, 1])
  end

  it "waits for an approval of just those attributes" do
    adding_hours(confirm: true)
    expect(fill_in(count: 9)).to be_refused_for(/not one of/)
    held = fill_in(count: 2)
    sign_in admin
    decide(held, "Approve")

    expect([held, fill_in(count: 3), runs]).to match([need_approval, need_approval, 0])
    expect([fill_in(count: 2), runs]).to match([be_done, 2])
  end

  it "replays a call that has taken its form off the page" do
    adding_hours
    again = -> { probe(attributes: { count: 2, last: true }, idempotency_key: "first-try") }

    expect([again.call, again.call, runs]).to match([be_done, include("replayed" => true), 2])
    expect(probe(attributes: { count: 3 }, idempotency_key: "first-try")).to fail_with(:conflict)
    expect(fill_in(count: 1)).to fail_with(:not_available)
  end

  it "holds a file for its approval, and keeps its content out of the audit trail" do
    plain_form("<%= file_field_tag :sheet %>", confirm: true) { resource.update!(hours: params[:sheet].read.size) && head(:ok) }
    sheet = { filename: "a.txt", text: "Private rows" }
    sign_in admin
    decide(fill_in(sheet:), "Approve")

    expect([fill_in(sheet: sheet.merge(text: "Other")), fill_in(sheet:), runs]).to match([need_approval, be_done, 12])
    expect(stored_text).to include("a.txt").and exclude("Private rows")
  end

  it "previews" do
    adding_hours(dry_run: true)

    expect(probe(attributes: { count: 2 }, dry_run: true)).to include("dry_run" => true, "effects" => include("writes" => 1))
    expect(runs).to eq(0)
  end

  it "leaves an audit row with its attributes" do
    adding_hours
    [2, 9].each { |count| fill_in(count:) }

    expect(calls.map { |row| [row.outcome, row.arguments["attributes"]] })
      .to eq([["ok", { "count" => 2 }], ["invalid_arguments", { "count" => 9 }]])
  end

  it "is checked for each item of a plan" do
    adding_hours
    flagged = create_volunteer(flagged: true)
    rows = [[volunteer, 2], [outsider, 9], [flagged, 1]].map { |one, count| { id: one.id, attributes: { count: } } }
    plan = plan_changes("volunteer_probe", rows:)

    expect(plan).to have_problems([:invalid_arguments, /not one of/], [:not_available, /no form/])
    expect(apply_plan(plan, skip_problems: true)).to have_applied(1)
    expect([volunteer, outsider, flagged].map { |one| one.reload.hours }).to eq([2, 0, 0])
  end
end
