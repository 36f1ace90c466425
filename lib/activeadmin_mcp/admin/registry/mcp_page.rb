# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The gem's own page in a namespace, which has the approvals and OAuth's consent.
    module McpPage
      # Marks its controller.
      module Marker
      end

      #: (untyped) -> bool
      def self.own?(config) = config.controller.include?(Marker)

      #: (untyped) -> untyped
      def self.of(namespace) = namespace.resources.find { |config| own?(config) }
    end
  end
end
