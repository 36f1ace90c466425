# frozen_string_literal: true

Rails.application.routes.draw do
  mount ActiveadminMcp::Engine => "/mcp"

  devise_for :admin_users, ActiveAdmin::Devise.config
  ActiveAdmin.routes(self)

  get "/", to: redirect("/admin")
end
