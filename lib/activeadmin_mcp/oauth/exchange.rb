# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # A client's request at the token or the revocation endpoint. One that is refused uses nothing up.
    class Exchange
      # @rbs @parameters: Parameters
      # @rbs @request: untyped

      GRANT_TYPES = %w[authorization_code refresh_token].freeze

      #: (Parameters, untyped) -> void
      def initialize(parameters, request)
        @parameters = parameters
        @request = request
      end

      #: () -> Hash[Symbol, untyped]
      def tokens
        case @parameters.fetch("grant_type")
        when "authorization_code" then redeem_code
        when "refresh_token" then refresh
        else raise Error.new("unsupported_grant_type", "grant_type must be #{GRANT_TYPES.join(" or ")}.")
        end
      end

      # RFC 7009: either token ends the whole grant, and an unknown one is no error.
      #: () -> Hash[Symbol, untyped]
      def revoke
        grant = Credential.matching(@parameters.fetch("token"))&.grant
        refuse("The token is another client's.") if grant && client_id && client_id != grant.client_id
        grant&.revoke!
        {}
      end

      private

      #: () -> Hash[Symbol, untyped]
      def redeem_code
        verifier = @parameters.fetch("code_verifier")
        code = own("code", @parameters.fetch("code"))
        refuse("code_verifier does not match the challenge.") unless code.proved_by?(verifier)
        unless [nil, code.grant.redirect_uri].include?(@parameters["redirect_uri"])
          refuse("redirect_uri is not the one that the code was sent to.")
        end
        scopes = requested_scopes(code.grant)
        end_grant(code.grant) unless code.first_use?
        issue(code.grant, scopes, Credential.issue("refresh", code.grant))
      end

      #: () -> Hash[Symbol, untyped]
      def refresh
        secret = @parameters.fetch("refresh_token")
        old = own("refresh", secret)
        scopes = requested_scopes(old.grant)
        end_grant(old.grant) unless old.first_use? || old.just_used?
        issue(old.grant, scopes, Credential.successor(secret, old.grant))
      end

      # One that has been used is returned even if it has expired, since its reuse must end the grant.
      #: (String, String) -> untyped
      def own(kind, secret)
        id = client_id || @parameters.fetch("client_id")
        credential = Credential.matching(secret)
        unless credential&.kind == kind && credential.grant&.client_id == id
          Clients.registered(id) unless ClientDocument.at?(id)
          refuse("It is unknown, or another client's.")
        end
        refuse("It has expired.") unless credential.used_at || credential.expires_at.future?
        refuse("The grant has ended.") unless Admin::UserCheck.accepts?(credential.grant, @request)
        credential
      end

      # Some clients name themselves by Basic authentication, with an empty secret.
      #: () -> String?
      def client_id
        basic = ActionController::HttpAuthentication::Basic
        return @parameters["client_id"] if @parameters["client_id"] || !basic.has_basic_credentials?(@request)

        Parameters.new("client_id=#{basic.user_name_and_password(@request).first}")["client_id"]
      end

      #: (untyped) -> Array[String]
      def requested_scopes(grant)
        @parameters.check_resource(grant.audience)
        @parameters.scopes(within: grant.scopes) | (grant.scopes & [Parameters::OFFLINE]) | @parameters.offline_scope
      end

      #: (untyped, Array[String], String) -> Hash[Symbol, untyped]
      def issue(grant, scopes, refresh_token)
        grant.update_columns(expires_at: Credential.expiry("refresh"))
        Client.keep(grant.client_id)
        { access_token: Credential.issue("access", grant, read_only: !scopes.include?("write")), token_type: "Bearer",
          expires_in: Credential::LIVES.fetch("access"), refresh_token:, scope: scopes.join(" ") }
      end

      # RFC 9700, section 4.14.2: one of the two who hold it is a thief, and there is no telling which.
      #: (untyped) -> bot
      def end_grant(grant)
        grant.revoke!
        refuse("It had been used before, so the grant has been ended. Connect again.")
      end

      #: (String) -> bot
      def refuse(why) = raise(Error.new("invalid_grant", why))
    end
  end
end
