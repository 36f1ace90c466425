# frozen_string_literal: true

require "yaml"

module ActiveadminMcp
  module Ui
    # What people read. An app's own locale files come first, under `activeadmin_mcp`.
    module Words
      # Read here, since I18n drops a locale that the app does not list as available.
      ENGLISH = YAML.load_file("#{__dir__}/en.yml", symbolize_names: true).dig(:en, :activeadmin_mcp)

      #: (String, **untyped) -> String
      def self.t(key, **values)
        I18n.t("activeadmin_mcp.#{key}", default: ENGLISH.dig(*key.split(".").map(&:to_sym)), **values)
      end
    end
  end
end
