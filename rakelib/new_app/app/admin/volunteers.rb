# frozen_string_literal: true

ActiveAdmin.register Volunteer do
  permit_params :name

  member_action :create_warning, method: %i[get post], mcp: {
    description: "Record a warning against a volunteer",
    params: { reason: { required: true }, severity: { enum: %w[low medium high] } }
  } do
    VolunteerWarning.create!(volunteer: resource, admin_user: current_admin_user, **params.permit(:reason, :severity))
    redirect_to resource_path, notice: "Warned"
  end
end
