# frozen_string_literal: true

Rails.application.routes.draw do
  if GEM == "ours"
    mount ActiveadminMcp::Engine => "/mcp"
    post "/floor", to: ->(env) { Floor.call(env) }
    post "/sdk", to: ->(env) { Sdk.call(env) }
  end
  devise_for :admin_users, ActiveAdmin::Devise.config
  ActiveAdmin.routes(self)
end
