# frozen_string_literal: true

require_relative "oauth/authorization"
require_relative "oauth/client_document"
require_relative "oauth/discovery"
require_relative "oauth/endpoints"
require_relative "oauth/error"
require_relative "oauth/exchange"
require_relative "oauth/parameters"
require_relative "oauth/registration"
