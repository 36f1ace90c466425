# frozen_string_literal: true

ActiveAdmin.register Donation do
  actions :index, :show
  config.sort_order = "received_at_desc"

  filter :donor

  member_action :refund, method: :post, mcp: {
    description: "Refund a donation", confirm: true, dry_run: true,
    permission: ->(donation) { donation.paid? || "Only paid donations can be refunded" },
    params: { reason: { required: true } }
  } do
    resource.refunded!
    SendRefundJob.perform_later(resource.id, params[:reason])
    redirect_to resource_path, notice: "Refunded."
  end
end
