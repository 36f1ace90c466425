# frozen_string_literal: true

require_relative "writing/changes"
require_relative "writing/commenting"
require_relative "writing/credential_guard"
require_relative "writing/drops"
require_relative "writing/offers"
require_relative "writing/offspring"
require_relative "writing/operation"
require_relative "writing/read_back"
require_relative "writing/verdict"
