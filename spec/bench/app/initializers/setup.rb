# frozen_string_literal: true

require "devise/orm/active_record"

class OwnershipAdapter < ActiveAdmin::AuthorizationAdapter
  def authorized?(_action, subject = nil) = !subject.is_a?(ActiveRecord::Base) || subject.owner_id == user.id

  def scope_collection(collection, _action = :read) = collection.where(owner_id: user.id)
end

ActiveAdmin.setup do |config|
  config.load_paths = [File.expand_path("../admin", __dir__)]
  config.authentication_method = :authenticate_admin_user!
  config.current_user_method = :current_admin_user
  config.logout_link_path = :destroy_admin_user_session_path
  config.authorization_adapter = OwnershipAdapter
  config.batch_actions = true
  config.comments = EVERY_TOOL
  config.clear_stylesheets!
  config.clear_javascripts!
end

unless GEM == "none"
  ActiveadminMcp.configure do |config|
    config.authentication_method = GEM == "old" ? :devise_token : :token
    config.user_class = "AdminUser"
    next unless GEM == "ours"

    lifted = %i[calls_per_minute changed_records_per_hour result_bytes unapproved_items]
    lifted << :read_seconds if ENV["PATIENT"]
    lifted.each { |limit| config.limits.public_send(:"#{limit}=", nil) }
  end
end

Rails.application.config.to_prepare { require_relative "../models" }
