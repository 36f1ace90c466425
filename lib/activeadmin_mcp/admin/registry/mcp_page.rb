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

      # The app's URL options may have given the address a query already.
      #: (String, untyped) -> String
      def self.with_id(url, id) = "#{url}#{url.include?("?") ? "&" : "?"}id=#{id}"
    end
  end
end
