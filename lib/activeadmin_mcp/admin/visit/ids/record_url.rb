# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # Reads the ids out of the address of a record's page.
      class RecordUrl
        # @rbs @registration: Registration
        # @rbs @request: untyped

        ADDRESS = %r{\A(?:https?://(?<host>[^/?#]+?)(?::\d+)?)?(?<path>/[^?#]*)}i

        # `request` is the MCP request.
        #: (Registration, untyped) -> void
        def initialize(registration, request)
          @registration = registration
          @request = request
        end

        # Nil unless it is a page of this resource, here. Another host or path may be another tenant's,
        # whose ids mean other records.
        #: (String) -> Hash[Symbol, String]?
        def ids(text)
          address = ADDRESS.match(text) or return
          return if address[:host] && !address[:host].to_s.casecmp?(@request.host)

          path = address[:path].to_s.delete_prefix(@request.env["ORIGINAL_SCRIPT_NAME"].to_s).chomp("/")
          routes.lazy.filter_map { |route| segments(route, path) }.find { |found| found.key?(:id) && here?(found) }
        end

        private

        #: () -> Array[untyped]
        def routes = %w[show edit].flat_map { |page| Catalog.current.routes.to(@registration.controller, page, "get") }

        #: (untyped, String) -> Hash[Symbol, String]?
        def segments(route, path)
          match = route.path.match(path) or return
          values = match.captures.map { |value| value && Rack::Utils.unescape_path(value) }
          match.names.map(&:to_sym).zip(values).to_h.compact if values.compact.all? { |value| plain?(value) }
        end

        #: (String) -> bool
        def plain?(value) = value.valid_encoding? && value.exclude?("\0")

        #: (Hash[Symbol, String]) -> bool
        def here?(found)
          own = @request.path_parameters
          found.except(:id, :format, :locale, @registration.parent&.to_param).all? do |name, value|
            !own.key?(name) || own[name].to_s == value
          end
        end
      end
    end
  end
end
