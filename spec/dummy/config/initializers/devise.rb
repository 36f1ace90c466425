# frozen_string_literal: true

Devise.setup do |config|
  require "devise/orm/active_record"

  config.stretches = 1
  config.unlock_strategy = :none
  config.sign_out_via = %i[delete get]
end
