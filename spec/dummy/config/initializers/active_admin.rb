# frozen_string_literal: true

ActiveAdmin.setup do |config|
  config.site_title = "Volunteer Desk"
  config.authentication_method = :authenticate_staff!
  config.current_user_method = :current_admin_user
  config.logout_link_path = :destroy_admin_user_session_path
  config.authorization_adapter = ActiveAdmin::CanCanAdapter
  config.batch_actions = true
  config.comments_menu = false

  config.namespace :recruiting do |recruiting|
    recruiting.authorization_adapter = ActiveAdmin::PunditAdapter
    recruiting.comments = false
    recruiting.root_to = "applicants#index"
  end
end
