# frozen_string_literal: true

ActiveAdmin.register Operator do
  member_action :rename, method: :post, mcp: { description: "Rename", params: { name: {} } } do
    resource.update!(name: params[:name])
    redirect_to resource_path, notice: "Renamed by #{person_on_duty.email}"
  end
end
