# frozen_string_literal: true

ActiveAdmin.register Volunteer, as: "Applicant", namespace: :recruiting do
  actions :index

  filter :name

  controller do
    def scoped_collection = Volunteer.pending
  end

  index download_links: false do
    column :name
    column :email
  end

  member_action :accept, method: :post, mcp: { description: "Accept an applicant as a volunteer" } do
    resource.active!
    redirect_to collection_path, notice: "Welcome, #{resource.name}."
  end
end
