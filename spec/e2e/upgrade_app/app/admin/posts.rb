# frozen_string_literal: true

ActiveAdmin.register Post do
  permit_params :title, :status

  form { |f| f.inputs :title, :status }

  member_action :publish, method: :post, mcp: {
    description: "Publish a post",
    permission: ->(post) { post.status != "locked" || "It is locked" },
    params: { status: { type: :string, required: true, enum: %w[public unlisted], hint: "Who sees it" },
              rank: { type: :integer, suggestions: -> { [Post.count] } } }
  } do
    resource.update!(status: params[:status], rank: params[:rank])
    redirect_to resource_path, notice: "Published by #{current_active_admin_user.email}"
  end

  collection_action :recount, method: :post, mcp: { description: "Count", permission: -> { current_active_admin_user.present? } } do
    redirect_to collection_path, notice: "#{Post.where(status: "public").count} public"
  end

  batch_action :set_status, form: { status: :text }, mcp: { description: "Set the status" } do |ids, inputs|
    Post.where(id: ids).update_all(status: inputs["status"])
    redirect_to collection_path, notice: "Set"
  end

  member_action :pin, method: %i[post delete] do
    resource.update!(rank: request.post? ? 1 : nil)
    redirect_to resource_path
  end
  mcp_action :pin, kind: :member, http_verb: :delete, tool_name: "post_unpin", description: "Unpin a post"
end
