# frozen_string_literal: true

Rails.application.routes.draw do
  devise_for :users
  devise_for :admin_users
  ActiveAdmin.routes(self)
end
