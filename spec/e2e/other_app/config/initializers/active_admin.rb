# frozen_string_literal: true

ActiveAdmin.setup do |config|
  config.authentication_method = :authenticate_operator!
  config.current_user_method = :person_on_duty
  config.comments = false
end
