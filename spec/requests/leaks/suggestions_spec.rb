# frozen_string_literal: true

RSpec.describe "A param's suggestions" do
  %i[collection member].each do |kind|
    it "are only for a user whom the resource's own callbacks admit to that #{kind} action" do
      volunteer
      change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)
      probe_action(kind, params: { like: { suggestions: -> { Volunteer.pluck(:name) } } }) { head :ok }
      on_volunteers { before_action { head :forbidden unless current_admin_user.admin? } }

      expect([admin, viewer].map { |as| properties("volunteer_probe", as:).dig("like", "examples") }).to eq([[volunteer.name], nil])
    end
  end

  it "are left out where they are made of a secret" do
    create_volunteer(passport_number: "P1234567")
    params = %i[name passport_number].index_with { |name| { suggestions: -> { Volunteer.all.map(&name) } } }
    probe_action(:collection, params:) { head :ok }

    expect(properties("volunteer_probe").transform_values { |one| one["examples"] }.compact).to eq("name" => ["Volunteer 1"])
  end
end
