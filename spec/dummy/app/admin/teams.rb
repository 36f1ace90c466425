# frozen_string_literal: true

ActiveAdmin.register Team do
  actions :index, :show

  filter :name

  controller { defaults finder: :find_by_slug! }

  action_item(:shifts, only: :show) { link_to "Shifts", admin_team_shifts_path(resource) }

  member_action :toggle_recruiting, method: :put, mcp: {
    description: "Open or close a team to applicants",
    permission: ->(team) { can?(:update, team) || team.coordinator == current_admin_user }
  } do
    resource.update!(recruiting: !resource.recruiting)
    redirect_to resource_path, notice: resource.recruiting? ? "Now recruiting." : "No longer recruiting."
  end
end

ActiveAdmin.register Shift do
  belongs_to :team, finder: :find_by_slug!
  decorate_with ShiftDecorator
  actions :index, :show

  filter :title

  index do
    selectable_column
    id_column
    column :title
    column :starts_at
    column :contact_phone
    column :cancelled
  end

  show do
    attributes_table_for(resource) do
      rows :summary, :contact_phone, :cancelled
      row(:door_note) { |shift| current_admin_user.viewer? ? "Ask a coordinator" : shift.door_note }
    end
  end

  csv { column :title }

  member_action :cancel, method: :post, mcp: { description: "Cancel a shift" } do
    resource.update!(cancelled: true)
    redirect_to collection_path, notice: "Cancelled #{resource.summary}."
  end

  collection_action :upcoming, mcp: { description: "List a team's coming shifts", read_only: true, format: :json } do
    render json: parent.shifts.where(cancelled: false).order(:starts_at).as_json(only: %i[id title starts_at])
  end

  batch_action :restore, mcp: { description: "Put cancelled shifts back on the rota" } do |ids|
    batch_action_collection.find(ids).each { |shift| shift.update!(cancelled: false) }
    redirect_to collection_path, notice: "Restored #{ids.size}."
  end
end
