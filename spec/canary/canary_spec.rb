# frozen_string_literal: true

require_relative "clinic"
require_relative "tool_walk"

RSpec.describe "What a user's pages do not show", :slow do
  include_context "with a marked clinic"

  let(:log) { StringIO.new }
  let(:token) { token_for(admin, resources: guesses.keys) }
  let(:ids) { guesses.to_h { |name, _| [name, name.constantize.ids.sort.values_at(0, 1, -1).uniq] } }
  let(:walk) { ToolWalk.new(guesses, ids, %w[update create add_comment patient_discharge]) }

  # Active Record's debug lines have whatever the app stores, as after a save in the browser.
  before do
    limits.calls_per_minute = nil
    Rails.logger.broadcast_to(logger = ActiveSupport::Logger.new(log, level: :info))
    undo << -> { Rails.logger.stop_broadcasting_to(logger) }
    sign_in admin
  end

  def markers(text) = text.scan(/canary-\w+|-yranac/i).uniq

  def gem_tables
    tables = ActiveRecord::Base.with_connection(&:tables).grep(/\Amcp_/)
    cells = tables.flat_map { |table| sql("SELECT * FROM #{table}") }.flatten.grep(String)
    (cells + cells.grep(/--/).filter_map { |cell| internal(:Cipher).decrypt(cell) }).join("\n")
  end

  # A call that waits is shown to its user, approved and sent again.
  def send_and_approve(name, arguments)
    reply = call(name, arguments, token:)
    expect(markers(response.body)).to be_empty, -> { "#{name} #{arguments.to_json} gave #{markers(response.body)}" }
    expect(markers(fetch_file(reply["file"], token:))).to be_empty if reply.dig("file", "url")
    return reply unless reply["approval_url"]

    look_at(reply["approval_url"])
    return reply if name == "destroy"

    press "Approve"
    look_at
    send_and_approve(name, arguments)
  end

  def look_at(address = nil)
    get address if address
    expect([response.status, markers(response.body)]).to eq([200, []]), -> { "#{request.fullpath} has #{markers(response.body)}" }
  end

  # Plans it, and then reads it in every way before and after it has run.
  def run_plan(name, **arguments)
    plan = send_and_approve(name, arguments)
    %w[show_plan apply_plan show_plan history].each do |tool|
      look_at(plan.fetch("url") { raise plan.to_json })
      send_and_approve(tool, { **plan.slice("plan"), skip_problems: (true if tool == "apply_plan") }.compact)
    end
    show_plan(plan, token:)
  end

  def expect_no_marker_to_be_kept
    expect([gem_tables, log.string, rake(:doctor, AS: admin.email).first].flat_map { |text| markers(text) }).to be_empty
  end

  # A filter on a hidden value would give it away letter by letter.
  def expect_no_oracle(name, arguments, reply)
    return unless arguments.to_json.include?('"canary"') && !reply.key?("code")

    other = call(name, JSON.parse(arguments.to_json.gsub('"canary"', '"canarz"')), token:)
    first, second = [reply, other].map { |one| one.except("plan", "url").merge("file" => one.dig("file", "text")) }
    expect(second).to eq(first), -> { "#{name} #{arguments.to_json} depends on a hidden value" }
  end

  it "is in no reply, log, page or table of the gem's, whichever tool is called with whichever argument" do
    offered = tools(token:)
    expect(markers(offered.to_json)).to be_empty

    working = offered.values.select do |tool|
      # An upload's address is new each time.
      reads = (tool.dig("annotations", "readOnlyHint") && tool["name"] != "request_upload") || tool["name"] == "plan_changes"
      replies = []
      walk.each_call(tool) do |arguments|
        replies << send_and_approve(tool["name"], arguments)
        replies.last.tap { |reply| expect_no_oracle(tool["name"], arguments, reply) if reads }
      end
      replies.any? { |reply| [nil, "approval_required", "refused"].include?(reply["code"]) }
    end
    look_at "/admin/mcp"

    expect(working.pluck("name")).to eq(offered.keys)
    expect_no_marker_to_be_kept
  end

  # The walk has overwritten some markers by the time that it comes to plans.
  it "is in no plan, history or undo, nor on their pages, when plans change and delete what is marked" do
    every = { ids: ids["Patient"] }
    resource = "Patient"
    attributes = { name: "Bea", phone: "canary-newphone" }
    edited = run_plan("plan_changes", tool: "update", arguments: { resource:, attributes: }, **every)
    undone = run_plan("plan_undo", **edited.slice("plan"))
    others = [run_plan("plan_changes", tool: "patient_discharge", **every),
              run_plan("plan_changes", tool: "create", arguments: { resource: }, rows: [{ attributes: }])]
    ids["Patient"].each { |id| send_and_approve("history", { resource:, id: }) }
    calls.ids.each { |id| send_and_approve("plan_undo", { call: id }) }
    look_at(others.last["url"])
    ["Undo…", "Undo now"].each { |button| press(button).then { look_at } }
    others << run_plan("plan_changes", tool: "destroy", arguments: { resource: }, **every)
    look_at "/admin/mcp"

    expect([[edited, undone, *others].pluck("applied"), Patient.pluck(:tenant)]).to eq([[2, 2, 2, 1, 2], %w[south]])
    expect_no_marker_to_be_kept
  end

  it "is in no export, whatever the app's csv block reads" do
    register_on(Patient) do
      csv do
        %i[name phone card_number fee extras api_token].each { |name| column name }
        column("Contact") { |patient| patient.phone&.reverse }
        column("Extras") { |patient| "Has #{patient.extras}" }
        column("Door") { |patient| patient.ward&.door_code }
        2.times { column "Dial", &:spaced_phone }
        column("Kin") { |patient| Patient.where(ward_id: patient.ward_id).pluck(:phone).join }
      end
    end
    register_on(Ward) { mcp hide: %i[door_code] }

    expect(send_and_approve("export", { resource: "Patient" })).to include("count" => 2, "file" => include("text" => /Ada.*FILTERED/))
    expect_no_marker_to_be_kept
  end

  it "is found by this search once it is revealed" do
    register_on(Patient) { mcp reveal: %i[ssn] }

    expect(markers(query("Patient", token:).to_json)).to include(/canary-ssn2/)
  end
end
