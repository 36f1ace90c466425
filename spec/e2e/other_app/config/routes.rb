# frozen_string_literal: true

Rails.application.routes.draw do
  devise_for :visitors, class_name: "Visitor"
  devise_for :operators, ActiveAdmin::Devise.config
  ActiveAdmin.routes(self)
end
