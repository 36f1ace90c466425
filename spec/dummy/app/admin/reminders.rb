# frozen_string_literal: true

ActiveAdmin.register Reminder do
  scope_to :current_admin_user
  permit_params :body

  filter :body

  form { |f| f.inputs(:body) + f.actions }

  member_action :complete, method: :patch, mcp: { description: "Tick off one of your own reminders" } do
    resource.update!(done: true)
    redirect_to collection_path, notice: "Done."
  end
end
