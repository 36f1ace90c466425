# frozen_string_literal: true

RSpec.describe "Recording a warning" do
  let(:arguments) { { id: volunteer.id, reason: "Late <b>again</b> — café", severity: "high", category: "Conduct" } }

  it "lists the tool with its schema and cautious annotations" do
    WarningCategory.create!([{ name: "Safety" }, { name: "Conduct" }])

    expect(tools.fetch("volunteer_create_warning")).to match(
      "name" => "volunteer_create_warning", "title" => "Volunteer: create warning",
      "description" => "Record a warning against a volunteer",
      "annotations" => include("readOnlyHint" => false, "destructiveHint" => true, "idempotentHint" => false),
      "inputSchema" => {
        "type" => "object", "required" => %w[id reason], "additionalProperties" => false,
        "properties" => {
          "id" => include("type" => "string"),
          "reason" => { "type" => "string", "description" => "Shown to the volunteer" },
          "severity" => { "type" => "string", "enum" => %w[low medium high], "default" => "low" },
          "category" => { "type" => "string", "examples" => %w[Conduct Safety], "description" => /Conduct, Safety/ },
          "idempotency_key" => include("type" => "string")
        }
      }
    )
  end

  it "records it as the token's user, and says so" do
    result = call("volunteer_create_warning", arguments, as: coordinator)

    warning = VolunteerWarning.sole
    expect(warning).to have_attributes(volunteer:, issued_by: coordinator, **arguments.except(:id))
    expect(result).to match(
      "status" => 302, "redirect_to" => "http://www.example.com/admin/volunteers/#{volunteer.id}",
      "flash" => { "notice" => "Warning recorded." }, "outcome" => "done", "call" => calls.sole.id,
      "effects" => { "writes" => 1, "rows" => 1, "jobs" => [], "mails" => 0, "records" => [
        { "model" => "VolunteerWarning", "id" => warning.id, "change" => "created", "fields" => include("reason"),
          "changes" => include("reason" => [nil, warning.reason]) }
      ] }
    )
  end

  it "stores the same row as the browser's form" do
    sign_in coordinator
    twin = create_volunteer
    submit "/admin/volunteers/#{twin.id}/create_warning", arguments.except(:id)
    call("volunteer_create_warning", arguments, as: coordinator)

    by_browser, by_agent = VolunteerWarning.pluck(:issued_by_id, :reason, :severity, :category)
    expect(by_agent).to be_present.and eq(by_browser)
  end

  it "comes back unconfirmed when the action declines with a redirect and a flash" do
    expect(call("volunteer_create_warning", arguments)).to be_done
    expect(call("volunteer_create_warning", arguments)).to be_unconfirmed.and include(
      "status" => 302, "flash" => { "alert" => /already been warned/ }, "effects" => include("writes" => 0)
    )
    expect(VolunteerWarning.count).to eq(1)
  end

  it "is refused with the model's messages when the form comes back with errors" do
    result = call("volunteer_create_warning", arguments.merge(reason: "x" * 501))

    expect(result).to fail_with(:refused, /422/).and include("details" => [/Reason is too long/])
    expect(response.body).not_to include("<form")
    expect(VolunteerWarning.count).to eq(0)
  end

  it "binds an enum, but not a suggestion" do
    WarningCategory.create!(name: "Safety")

    expect(call("volunteer_create_warning", arguments.merge(severity: "severe")))
      .to fail_with(:invalid_arguments, /severity must be one of: "low", "medium", "high"/)
    expect(VolunteerWarning.count).to eq(0)
    expect(call("volunteer_create_warning", arguments.merge(category: "Something new"))).to be_done
    expect(VolunteerWarning.sole.category).to eq("Something new")
  end

  it "leaves the browser's forgery protection on" do
    sign_in admin
    post "/admin/volunteers/#{volunteer.id}/create_warning", params: arguments

    expect(response).to have_http_status(422)
    expect(VolunteerWarning.count).to eq(0)
    reported_errors
  end
end
