# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # What a registration block gains. These only record; the core finds any mistakes, so that a
    # wrong declaration can never stop the browser's admin from loading.
    module Dsl
      # Keeps the declarations on the resource or page, so that they go when it is unloaded.
      module Storage
        # @rbs @mcp_annotations: Array[Hash[Symbol, untyped]]?
        # @rbs @mcp_settings: Array[Hash[Symbol, untyped]]?

        #: () -> Array[Hash[Symbol, untyped]]
        def mcp_settings = @mcp_settings ||= []

        #: () -> Array[Hash[Symbol, untyped]]
        def mcp_annotations = @mcp_annotations ||= []
      end

      # The file and line of the app's code that is declaring something.
      #: () -> String
      def self.call_site
        libraries = [ActiveAdmin::Engine.root.join("lib").to_s, AppError::OWN_FOLDER, "<internal:"]
        frame = caller_locations.to_a.find { |location| !location.path.to_s.start_with?(*libraries) }
        "#{frame&.path&.delete_prefix("#{Rails.root}/")}:#{frame&.lineno}"
      end

      #: (?untyped) -> void
      def mcp(options = {})
        config.mcp_settings << { options:, location: Dsl.call_site }
      end

      #: (untyped, ?untyped) -> void
      def mcp_action(name, options = {})
        config.mcp_annotations << { name: name.to_s, options:, location: Dsl.call_site }
      end
    end
  end
end
