# frozen_string_literal: true

require_relative "../../dummy/config/application"

# Rails does this itself in development. Only the app knows its own names, so this is what refuses a rebound one.
Rails.application.config.hosts << "127.0.0.1"
Rails.application.initialize!

# The conformance suite has no option for a header.
authorization = "Bearer #{ActiveadminMcp::ApiToken.create!(user: AdminUser.admin.first, name: "Conformance").raw_token}"
run ->(env) { Rails.application.call(env.merge("HTTP_AUTHORIZATION" => authorization)) }
