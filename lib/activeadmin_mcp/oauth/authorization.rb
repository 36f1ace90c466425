# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # A client's request for a code. Making one raises unless its user can safely be sent back (RFC 6749, 4.1.2.1).
    class Authorization
      # @rbs @parameters: Parameters
      # @rbs @redirect: Hash[String, untyped]
      # @rbs @redirect_uri: String
      # @rbs @state: String?

      attr_reader :client #: Client
      attr_reader :issuer #: String

      # For the URL at which the client reached the authorization endpoint, on its way to the consent page.
      #: () -> untyped
      def self.seal = Rails.application.message_verifier("activeadmin_mcp issuer")

      #: (String) -> void
      def initialize(query)
        @parameters = Parameters.new(query)
        @issuer = Authorization.seal.verified(@parameters["mcp_server"].to_s) ||
                  raise(Error.new("invalid_request", "Start from the client."))
        @state = @parameters["state"]
        id = @parameters.fetch("client_id")
        @client = ClientDocument.at?(id) ? ClientDocument.client(id) : Clients.registered(id)
        registered = client.redirect_uris
        @redirect_uri = @parameters["redirect_uri"] || (registered.first if registered.one?) || ""
        @redirect = Core.match_redirect(@redirect_uri, registered) ||
                    raise(Error.new("invalid_request", "redirect_uri is not one that this client registered."))
      end

      #: () -> String
      def redirect_host = @redirect.fetch("host")

      #: () -> bool
      def local? = @redirect.fetch("local")

      #: () -> Array[String]
      def scopes
        asked = @parameters.scopes(within: Parameters::SCOPES)
        ActiveadminMcp.config.read_only ? %w[read] : asked
      end

      # Where to send the user, if the rest of the request is at fault.
      #: () -> String?
      def fault_url
        check
        nil
      rescue Error => e
        reply(**e.to_h)
      end

      #: () -> String
      def deny = reply(error: "access_denied", error_description: "The user did not allow this.")

      # The arguments are what the user chose to grant.
      #: (scopes: Array[String], **untyped) -> String
      def allow(scopes:, **attributes)
        attributes[:scopes] = scopes + @parameters.offline_scope
        Record.transaction do
          grant = ApiToken.create!(**attributes, name: client.name, client_id: client.identifier, audience: @issuer,
                                                 redirect_uri: @redirect_uri, expires_at: Credential.expiry("code"))
          reply(code: Credential.issue("code", grant, challenge: @parameters["code_challenge"]))
        end
      end

      private

      #: () -> void
      def check
        unless @parameters.fetch("response_type") == "code"
          raise Error.new("unsupported_response_type", "response_type must be code.")
        end
        unless @parameters["code_challenge_method"] == "S256" && @parameters["code_challenge"]&.match?(/\A[\w-]{43}\z/)
          raise Error.new("invalid_request", "PKCE is required: a code_challenge, with code_challenge_method S256.")
        end

        @parameters.check_resource(@issuer)
        scopes
      end

      # RFC 9207: `iss` goes with errors too.
      #: (**untyped) -> String
      def reply(**answer)
        query = URI.encode_www_form({ **answer, state: @state, iss: @issuer }.compact)
        "#{@redirect_uri}#{@redirect_uri.include?("?") ? "&" : "?"}#{query}"
      end
    end
  end
end
