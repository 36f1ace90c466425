# frozen_string_literal: true

require "devise/orm/active_record"

ActiveAdmin.setup do |config|
  config.authentication_method = :authenticate_admin_user!
  config.current_user_method = :current_admin_user
  config.logout_link_path = :destroy_admin_user_session_path
  config.root_to = "projects#index"
  config.batch_actions = true
  config.comments = false
end
