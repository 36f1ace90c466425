# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # The two documents under /.well-known, from which a client that has only the URL finds the rest.
    module Discovery
      RESOURCE = Access::Mount::RESOURCE_METADATA
      SERVER = "/.well-known/oauth-authorization-server"

      # With the mount's path, they are ours alone. The bare ones, for clients of 2025-03-26, yield to the app's.
      #: (untyped, bare: bool) -> void
      def self.draw(routes, bare:)
        ours = ->(request) { Access::Mount.at?(mount_path(request)) }
        { RESOURCE => method(:resource), SERVER => method(:server) }.each do |path, document|
          reply = Endpoints.answering { |request| document.call(Access::Mount.url(request) + mount_path(request)) }
          routes.get(bare ? path : "#{path}/*mount", to: reply, constraints: ours, format: false, as: nil)
        end
      end

      #: (untyped) -> String
      def self.mount_path(request) = request.path_parameters[:mount]&.dup&.prepend("/") || Access::Mount.path({})

      # RFC 9728.
      #: (String) -> Hash[Symbol, untyped]
      def self.resource(url)
        { resource: url, authorization_servers: [url], scopes_supported: Parameters::SCOPES,
          bearer_methods_supported: %w[header] }
      end

      # RFC 8414.
      #: (String) -> Hash[Symbol, untyped]
      def self.server(url)
        { issuer: url, authorization_endpoint: "#{url}/oauth/authorize", token_endpoint: "#{url}/oauth/token",
          registration_endpoint: "#{url}/oauth/register", revocation_endpoint: "#{url}/oauth/revoke",
          scopes_supported: Parameters::SCOPES, response_types_supported: %w[code], response_modes_supported: %w[query],
          grant_types_supported: Exchange::GRANT_TYPES, code_challenge_methods_supported: %w[S256],
          token_endpoint_auth_methods_supported: %w[none], revocation_endpoint_auth_methods_supported: %w[none],
          client_id_metadata_document_supported: true, authorization_response_iss_parameter_supported: true }
      end

      private_class_method :mount_path, :resource, :server
    end
  end
end
