# frozen_string_literal: true

require "yaml"

module ActiveadminMcp
  # The words that people read. An app's own locale files come first, under `activeadmin_mcp`.
  module Wording
    # Read here, since I18n drops a locale that the app does not list as available.
    ENGLISH = YAML.load_file("#{__dir__}/locales/en.yml", symbolize_names: true).dig(:en, :activeadmin_mcp)

    #: (String, **untyped) -> String
    def self.t(key, **values)
      I18n.t("activeadmin_mcp.#{key}", default: ENGLISH.dig(*key.split(".").map(&:to_sym)), **values)
    end
  end
end
