# frozen_string_literal: true

ActiveAdmin.register_page "Dashboard" do
  menu priority: 1
  mcp description: "How many volunteers there are, by status"

  content do
    panel "Volunteers" do
      table_for Volunteer.accessible_by(controller.send(:current_ability), :read).group(:status).count.to_a do
        column("Status") { |status, _| status.humanize }
        column("Volunteers") { |_, count| count }
      end
    end
  end

  page_action :publish_rota, method: :post, mcp: {
    description: "Publish a week's rota", params: { week: { format: :date, required: true, hint: "Its Monday" } }
  } do
    PublishRotaJob.perform_later(params[:week])
    redirect_to admin_dashboard_path, notice: "The rota is being published."
  end
end
