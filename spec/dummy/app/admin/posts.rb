# frozen_string_literal: true

ActiveAdmin.register Post do
  actions :index, :show

  scope :all
  scope :published
  scope :unpublished

  filter :title
  filter :body
  filter :editor_note, if: proc { current_admin_user.admin? }

  index do
    id_column
    column "Headline", :title
    column :published
    column(:body) { |post| post.body&.truncate(20) }
    column :editor_note if current_admin_user.admin?
  end

  show do
    attributes_table_for(resource) do
      rows :title, :body, :team
      row :created_at if resource.published?
      row("Words") { |post| post.body.to_s.split.size }
    end
  end

  csv do
    column :id
    column :title
    column :type
  end
end

ActiveAdmin.register Appeal do
  mcp only: %i[title body]
  actions :index, :show

  filter :title
end
