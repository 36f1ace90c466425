# frozen_string_literal: true

require "devise/orm/active_record"

ActiveAdmin.setup do |config|
  config.authentication_method = :authenticate_user!
  config.current_user_method = :current_user
  config.logout_link_path = :destroy_user_session_path
  config.root_to = "posts#index"
  config.batch_actions = true
  config.comments = false
end
