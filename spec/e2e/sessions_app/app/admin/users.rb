# frozen_string_literal: true

ActiveAdmin.register User do
  permit_params :email_address, :password
  config.filters = false

  form { |f| f.inputs :email_address, :password }
end
