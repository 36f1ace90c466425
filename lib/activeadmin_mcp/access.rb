# frozen_string_literal: true

require_relative "access/agent"
require_relative "access/authentication"
