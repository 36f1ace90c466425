# frozen_string_literal: true

ActiveAdmin.register Note do
  permit_params :title

  member_action :sign, method: :post, mcp: { description: "Sign a note", confirm: :in_admin } do
    resource.update!(signer: Current.user.email_address)
    redirect_to resource_path
  end
end
