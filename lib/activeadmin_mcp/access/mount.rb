# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # Where the engine is mounted. That URL is the endpoint's, and also OAuth's resource and issuer.
    module Mount
      RESOURCE_METADATA = "/.well-known/oauth-protected-resource"

      singleton_class.attr_accessor :engine

      # For a request that has reached the engine.
      #: (untyped) -> String
      def self.url(request) = "#{request.base_url}#{request.script_name}"

      # Under any locale or account in `url_options`. One that they lack is left as its name, such as ":account".
      # It is within the app: `original_script_name` keeps Rails from adding the `relative_url_root`.
      #: (Hash[Symbol, untyped]) -> String
      def self.path(url_options)
        return ActiveadminMcp.config.mount_path if routes.empty?

        engine.routes.find_script_name({ **url_options.except(:script_name), original_script_name: "" }).chomp("/")
      rescue ActionController::UrlGenerationError
        routes.first.path.spec.to_s
      end

      # RFC 9728, for a request that has reached the engine.
      #: (untyped) -> String
      def self.metadata_url(request)
        root = request.original_script_name.to_s
        "#{request.base_url}#{root}#{RESOURCE_METADATA}#{request.script_name.delete_prefix(root)}#{last_slash(request)}"
      end

      # The slash that the client's URL ends in, if any. The router drops it.
      #: (untyped) -> String
      def self.last_slash(request) = request.original_fullpath.b.match?(%r{\A[^?]+/(\?|\z)}) ? "/" : ""

      #: (String) -> bool
      def self.at?(path) = %r{\A(/[\w.~%-]+)*\z}.match?(path) && !routes.empty? && !parameters(path).nil?

      # The values that a path gives to the mount's own segments. Nil if the engine is not mounted there.
      #: (String) -> Hash[Symbol, String]?
      def self.parameters(path)
        return ({} if path == ActiveadminMcp.config.mount_path) if routes.empty?

        match = routes.filter_map { |one| one.path.match(path.presence || "/") }.find { |one| one.post_match == "" }
        match && match.names.map(&:to_sym).zip(match.captures).to_h.compact
      end

      #: () -> Array[untyped]
      def self.routes = Rails.application.routes.routes.select { |route| route.app.try(:app) == engine }

      # Clients differ in the host's letter case, a default port and a last slash.
      #: (String, String) -> bool
      def self.same?(given, url)
        given == url || URI(given).normalize.to_s.chomp("/") == URI(url).normalize.to_s.chomp("/")
      rescue URI::Error
        false
      end
    end
  end
end
