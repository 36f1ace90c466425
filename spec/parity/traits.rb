# frozen_string_literal: true

require_relative "mix"

# Each edit differs from every start, so that it is always a change.
module Parity
  TRAITS = [] # rubocop:disable Style/MutableConstant

  def self.trait(name, **parts) = TRAITS << Trait.new(name:, **parts)
end

%w[columns overrides virtual_fields params json associations].each { |kind| require_relative "traits/#{kind}" }
require_relative "traits/postgresql" if ActiveRecord::Base.connection_db_config.adapter == "postgresql"
