# frozen_string_literal: true

ActiveAdmin.register Project do
  mcp destroy: true, dry_run: true, confirm: %i[destroy]
  permit_params :name
  form { |f| f.inputs :name }

  member_action :close, method: :post, mcp: { description: "Close", params: { like: { suggestions: -> { Project.pluck(:name) } } } } do
    resource.update!(closed: true)
    redirect_to resource_path
  end

  batch_action :close_all, mcp: { description: "Close several" } do |ids|
    # Only the gem's own check keeps this one to its tenant.
    Project.unscoped.where(id: ids).update_all(closed: true)
    redirect_to collection_path
  end
end

ActiveAdmin.register Task do
  belongs_to :project, optional: true
  permit_params :name, :project_id
  form { |f| f.inputs :name, :project }
end
