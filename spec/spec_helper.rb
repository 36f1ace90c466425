# frozen_string_literal: true

module Internals
  def internal(name) = ActiveadminMcp.const_get(name)
end

RSpec.configure do |config|
  config.disable_monkey_patching!
  config.order = :random
  config.include Internals
end

# Those in spec/unit boot no app.
paths = ARGV.grep(%r{(\A|/)spec/})
if paths.any? && paths.all?(%r{spec/unit\b})
  %w[active_support/all active_record action_view activeadmin_mcp].each { |name| require name }
else
  require_relative "app_helper"
end
