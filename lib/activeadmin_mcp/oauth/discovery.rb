# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # The documents under /.well-known, from which a client that has only the URL finds the rest.
    module Discovery
      RESOURCE = Access::Mount::RESOURCE_METADATA
      SERVER = "/.well-known/oauth-authorization-server"
      OPENID = "/.well-known/openid-configuration"

      # With the mount's path, they are ours alone. The bare ones, for clients of 2025-03-26, yield to the app's.
      #: (untyped, bare: bool) -> void
      def self.draw(routes, bare:)
        ours = ->(request) { Access::Mount.at?(mount_path(request)) }
        tail = bare ? "" : "/*mount"
        serve(routes, RESOURCE + tail, ours) { |request| resource(url(request), Access::Mount.last_slash(request)) }
        serve(routes, SERVER + tail, ours) { |request| server(url(request)) }
      end

      # RFC 8414 puts the server's document at the root of the host, which an app under a sub-URI does not get. Clients
      # then try OpenID's address, which is below the issuer, and so among the engine's own `routes`.
      #: (untyped) -> void
      def self.draw_for_sub_uri(routes)
        needed = ->(request) { request.original_script_name.present? }
        serve(routes, OPENID, needed) { |request| openid(Access::Mount.url(request)) }
        serve(routes, "/oauth/keys", needed) { { keys: [] } }
      end

      #: (untyped, String, untyped) { (untyped) -> untyped } -> void
      def self.serve(routes, path, constraints, &)
        document = Endpoints.answering("GET", &)
        routes.match(path, to: document, via: %i[get options], constraints:, format: false, as: nil)
      end

      #: (untyped) -> String
      def self.url(request) = Access::Mount.url(request) + mount_path(request)

      #: (untyped) -> String
      def self.mount_path(request) = request.path_parameters[:mount]&.dup&.prepend("/") || Access::Mount.path({})

      # RFC 9728. VS Code stops unless `resource` is the URL that it was given, to the last slash.
      #: (String, String) -> Hash[Symbol, untyped]
      def self.resource(url, slash)
        { resource: url + slash, authorization_servers: [url], scopes_supported: Parameters::SCOPES,
          bearer_methods_supported: %w[header] }
      end

      # RFC 8414. Some clients use a refresh token only if `offline_access` is listed here.
      #: (String) -> Hash[Symbol, untyped]
      def self.server(url)
        { issuer: url, authorization_endpoint: "#{url}/oauth/authorize", token_endpoint: "#{url}/oauth/token",
          registration_endpoint: "#{url}/oauth/register", revocation_endpoint: "#{url}/oauth/revoke",
          scopes_supported: [*Parameters::SCOPES, Parameters::OFFLINE],
          response_types_supported: %w[code], response_modes_supported: %w[query],
          grant_types_supported: Exchange::GRANT_TYPES, code_challenge_methods_supported: %w[S256],
          token_endpoint_auth_methods_supported: %w[none], revocation_endpoint_auth_methods_supported: %w[none],
          client_id_metadata_document_supported: true, authorization_response_iss_parameter_supported: true }
      end

      # The official clients insist on these fields there. No ID token is issued, so there is no key or algorithm.
      #: (String) -> Hash[Symbol, untyped]
      def self.openid(url)
        { **server(url), jwks_uri: "#{url}/oauth/keys", subject_types_supported: %w[public],
                         id_token_signing_alg_values_supported: [] }
      end

      private_class_method :serve, :url, :mount_path, :resource, :server, :openid
    end
  end
end
