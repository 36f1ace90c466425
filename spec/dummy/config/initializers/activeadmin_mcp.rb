# frozen_string_literal: true

ActiveadminMcp.configure do |config|
  config.namespaces = %i[admin recruiting]
  config.oauth = true
end
