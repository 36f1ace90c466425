# frozen_string_literal: true

RSpec.describe "authorize:" do
  # Grants these permissions alone, and :update only on a volunteer who has no hours.
  def grant(*permissions)
    change_namespace(authorization_adapter: adapter do |action, subject = nil|
      permissions.include?(action) && (action != :update || subject.try(:hours).to_i.zero?)
    end)
  end

  def washing(**mcp)
    on_volunteers do
      batch_action(:wash, mcp: { description: "Wash", **mcp }) do |ids|
        batch_action_collection.find(ids).each { |one| one.update!(flagged: true) }
        head :ok
      end
    end
  end

  def wash(record = volunteer) = call("volunteer_wash", ids: [record.id])

  def flagged = Volunteer.where(flagged: true)

  let(:busy) { create_volunteer(hours: 3) }

  context "with a batch action that CanCanCan has no rule for" do
    before do
      ability = Class.new do
        include CanCan::Ability

        def initialize(_user) = can(%i[read update batch_action], Volunteer, hours: 0)
      end
      change_namespace(cancan_ability_class: ability)
    end

    it "is named by doctor and the log, where the tool is hidden without it" do
      washing
      allow(Rails.logger).to receive(:info).and_call_original
      hint = /refuses :wash, so volunteer_wash is hidden.*authorize: :update/

      expect([wash, response.body, flagged]).to match([be_an_unknown_tool, exclude("authorize"), be_empty])
      expect(Rails.logger).to have_received(:info).with(hint)
      expect(rake(:doctor, AS: admin.email).first).to match(hint)
    end

    it "lists the tool and runs it" do
      washing(authorize: :update)

      expect([tools, show("Volunteer", id: volunteer.id)["tools"]]).to all(include("volunteer_wash"))
      expect([wash, flagged]).to match([be_done, [volunteer]])
      expect(rake(:doctor, AS: admin.email).first).to exclude("volunteer_wash is hidden")
    end
  end

  it "is asked for each record of a batch" do
    grant :read, :update, :wash
    washing(authorize: :update)

    expect([wash(busy), flagged]).to match([fail_with(:not_authorized, /:update/), be_empty])
    expect(show("Volunteer", id: busy.id)["tools"].to_a).to exclude("volunteer_wash")
    expect(wash).to be_done
  end

  it "is asked for a member action's record, through mcp_action too" do
    grant :read, :update
    flagging_action
    on_volunteers { mcp_action :probe, description: "Probe", authorize: :update }

    expect([probe(id: busy.id), flagged]).to match([fail_with(:not_authorized, /:update/), be_empty])
    expect([volunteer, busy].map { |one| show("Volunteer", id: one.id)["tools"].to_a }).to eq([%w[volunteer_probe], []])
    expect([action_tools.grep(/\Avolunteer_/), probe, flagged]).to match([%w[volunteer_probe], be_done, [volunteer]])
  end

  it "does not take a member action past the check that its body meets in the browser" do
    grant :read, :update
    counting_action(authorize: :update, method: :get)
    sign_in admin
    get "/admin/volunteers/#{volunteer.id}/probe"
    expect([runs, probe, runs]).to match([0, fail_with(:not_authorized, /:probe/), 0])

    grant :read, :update, :probe
    expect([probe, runs]).to match([be_done, 1])
  end

  it "is asked about the class for a collection action, in place of the action's name" do
    probe_action(:collection, authorize: :update) { Skill.create!(name: "New") && head(:ok) }
    grant :read, :probe
    expect([action_tools.grep(/\Avolunteer_/), call("volunteer_probe"), Skill.count]).to match([[], be_an_unknown_tool, 0])

    grant :read, :update
    expect([action_tools.grep(/\Avolunteer_/), call("volunteer_probe"), Skill.count]).to match([%w[volunteer_probe], be_done, 1])
  end

  context "with a page action" do
    before { register { ActiveAdmin.register_page("Dashboard") { mcp_action :publish_rota, description: "Publish", authorize: :update } } }

    def offered_and_run = [tools.key?("dashboard_publish_rota"), call("dashboard_publish_rota")]

    it "is needed beside the permission that ActiveAdmin asks for in the browser" do
      [%i[publish_rota], %i[update]].each do |permissions|
        grant(*permissions)
        expect([*offered_and_run, enqueued_jobs]).to match([false, be_an_unknown_tool, []])
      end

      grant :update, :publish_rota
      expect(offered_and_run).to match([true, be_done])
    end

    it "is enough where the page skips that check" do
      register { ActiveAdmin.register_page("Dashboard") { controller { skip_before_action :authorize_access!, only: :publish_rota } } }
      grant :update

      expect(offered_and_run).to match([true, be_done])
    end
  end

  [nil, false, "", %i[read update]].each do |wrong|
    it "is a mistake as #{wrong.inspect}" do
      flagging_action(authorize: wrong)

      expect([mistakes, tools]).to match([[/authorize: must be a permission's name/], exclude("volunteer_probe")])
    end
  end
end
