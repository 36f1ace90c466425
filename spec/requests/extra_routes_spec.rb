# frozen_string_literal: true

RSpec.describe "An app's extra route to an admin controller" do
  def draw_before_the_admin(&extra)
    draw_routes do
      namespace(:admin) { instance_exec(&extra) }
      ActiveAdmin.routes(self)
    end
  end

  before { counting_action(params: { tab: {} }) }

  {
    "needs a segment of its own" => proc do
      get "volunteers/:id/:tab/edit" => "volunteers#edit"
      get "volunteers/:id/:tab/show" => "volunteers#show"
      get "volunteers/in/:tab/list" => "volunteers#index"
      patch "volunteers/:id/:tab/save" => "volunteers#update"
      post "volunteers/:id/:tab/probe" => "volunteers#probe"
    end,
    "takes the same path for every verb" => proc do
      match "volunteers/:id/edit" => "volunteers#edit", via: :all
      match "volunteers/:id/probe" => "volunteers#probe", via: :all
    end,
    "sets a tab" => proc { get "applicants" => "volunteers#index", defaults: { scope: "pending" } },
    "is closed to everyone" => proc { get "secret" => "dashboard#secret", constraints: ->(_) { false } }
  }.each do |kind, extra|
    it "leaves forms, reads and actions working when it #{kind}" do
      draw_before_the_admin(&extra)

      expect(fields("Volunteer", id: volunteer.id)).to include("hours")
      expect(edit(volunteer, hours: 4)).to include("updated" => %w[hours])
      expect([queried("Volunteer"), show("Volunteer", id: volunteer.id).dig("record", "hours")]).to eq([[volunteer.id], 4])
      expect([tools, probe(tab: "a"), runs]).to match([include("volunteer_probe"), be_done, 5])
    end
  end

  it "is no way round a constraint, where it names one record itself" do
    id = volunteer.id
    draw_routes do
      get "featured" => "admin/volunteers#show", defaults: { id: }
      constraints(->(request) { request.path.exclude?("volunteers/") }) { ActiveAdmin.routes(self) }
    end

    expect([show("Volunteer", id: outsider.id), query("Volunteer")]).to match([fail_with(:not_authorized), include("records")])
  end

  it "still turns a call away when it takes the path to another action" do
    draw_before_the_admin { post "volunteers/:id/probe" => "volunteers#flag" }

    expect([probe, runs]).to match([fail_with(:not_authorized), 0])
  end
end
