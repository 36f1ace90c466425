# frozen_string_literal: true

# Follows each page of the manual from top to bottom, on the demo's data. ManualPage says how examples are written.
RSpec.describe "The manual" do
  include ActiveadminMcp::TestHelper

  # What each page leaves in the database, besides what its replies say.
  left_behind = {
    "README.md" => -> { expect(VolunteerWarning.pluck(:volunteer_id, :reason)).to eq([[1, "Missed a shift"]]) },
    "install.md" => -> { expect(calls).to be_empty },
    "finding.md" => -> { expect(calls).to be_empty },
    "changing.md" => -> { expect([Volunteer.find(1, 2).pluck(:hours), Activity.count, Reminder.count]).to eq([[30, 110], 2, 0]) },
    "actions.md" => -> { expect(Volunteer.find(1, 2, 3, 4, 5).pluck(:hours)).to eq([30, 0, 0, 27, 153]) },
    "bulk.md" => -> { expect([Volunteer.find(6).team_id, VolunteerWarning.pluck(:volunteer_id).sort]).to eq([2, [4, 6]]) },
    "import-export.md" => -> { expect(Volunteer.where(name: %w[Ada Bea]).pluck(:name, :status)).to eq([%w[Ada pending]]) },
    "approving.md" => -> { expect(Volunteer.find(1, 2).pluck(:status, :hours)).to eq([["active", 26], ["active", 109]]) }
  }

  %i[admin viewer].each { |role| let(role) { AdminUser.find_by!(role:) } }

  let(:elided) { {} }

  def start_demo
    travel_to Time.utc(2026, 3, 4, 9, 30)
    ActiveRecord::Base.with_connection { |connection| connection.tables.each { |table| restart_ids(connection, table) } }
    Rails.application.load_seed
    host! "example.com"
    https!
  end

  def restart_ids(connection, table)
    return connection.reset_pk_sequence!(table) if postgresql?
    return connection.execute("DELETE FROM main.sqlite_sequence WHERE name = #{connection.quote(table)}") if sqlite?

    connection.execute("ALTER TABLE #{connection.quote_table_name(table)} AUTO_INCREMENT = 1")
  end

  def run_call(step)
    name, arguments, shown = step.parts
    @reply = call(name, arguments.to_h { |key, value| [key, value == "…" ? elided.fetch(key) : value] })
    elided.merge!(@reply.slice(*shown.select { |_, value| value == "…" }.keys))

    expect(ManualPage.abridges?(shown, @reply)).to be(true), "#{step.place} shows\n#{shown.to_json}\nbut the reply is\n#{@reply.to_json}"
    expect(shown["code"]).to eq(@reply["code"]), "#{step.place} leaves out that the call failed: #{@reply["error"]}"
  end

  def run_approval(_step)
    @signed_in ||= sign_in(admin)
    decide(@reply, "Approve")
  end

  def run_ruby(step)
    step.parts.first.scan(/member_action :(\w+)/) { |(name)| forget_action(name.to_sym) }
    code = -> { instance_eval(step.parts.first, step.path, step.line) }
    step.parts.first.start_with?("ActiveAdmin.register") ? register(&code) : code.call

    expect(mistakes).to be_empty
  end

  # A page's own declaration takes the place of the demo's.
  def forget_action(name)
    on_volunteers { controller.remove_method(name) if config.member_actions.reject! { |action| action.name == name } }
  end

  def run_task(step)
    task, settings, lines = step.parts
    printed, status = rake(task, **settings)

    expect(printed.lines(chomp: true)).to include(*lines)
    expect(status).to eq(0)
  end

  def run_client(step)
    server = step.parts.first
    headers = server.fetch("headers").transform_values { |value| value.sub("aamcp_…", default_token) }

    expect(tools(path: server.fetch("url"), token: nil, headers:)).to include("query")
  end

  ManualPage.all.select { |page| page.steps.any? }.each do |page|
    it "is right in #{page.name}, in all #{page.steps.size} steps" do
      start_demo
      page.steps.each { |step| send(:"run_#{step.kind}", step) }
      instance_exec(&left_behind.fetch(page.name))
    end
  end

  it "has examples on each task's page" do
    expect(ManualPage.all.select { |page| page.steps.any? }.map(&:name)).to match_array(left_behind.keys)
  end

  it "lets a reply be abridged, but not be wrong" do
    real = { "a" => [1, 2], "b" => "one two", "c" => nil }
    right = [{ "a" => [1, 2] }, { "a" => [1, "…"] }, { "b" => "one…" }, { "c" => nil }]
    wrong = [{ "a" => [1] }, { "a" => [2, "…"] }, { "a" => [1, 2, "…"] }, { "b" => "one" }, { "b" => "two…" },
             { "c" => "…" }, { "d" => nil }]

    expect((right + wrong).select { |shown| ManualPage.abridges?(shown, real) }).to eq(right)
  end
end
