# frozen_string_literal: true

# Many apps declare these, and they change the constants that Rails expects to find in a file.
ActiveSupport::Inflector.inflections do |inflect|
  inflect.acronym "API"
  inflect.acronym "MCP"
  inflect.acronym "OAuth"
end
