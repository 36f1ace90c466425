# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # A query or a form, read as RFC 6749 section 3.1 asks: an empty value is absent, and none may come twice.
    class Parameters
      # @rbs @values: Hash[String, Array[String]]

      SCOPES = %w[read write].freeze
      OFFLINE = "offline_access"
      AUTHORIZATION = /\A(client_id|code_challenge(_method)?|redirect_uri|resource|response_type|scope|state)(\[|\z)/

      #: (String) -> void
      def initialize(text)
        pairs = URI.decode_www_form(text).reject { |_, value| value.empty? }
        @values = pairs.group_by(&:first).transform_values { |same| same.map(&:last) }
      rescue ArgumentError
        raise Error.new("invalid_request", "The parameters must be form-encoded.")
      end

      #: (String) -> String?
      def [](name)
        value, second = all(name)
        second ? raise(Error.new("invalid_request", "#{name} must be given once.")) : value
      end

      # Those of an authorization request, and no others, which the admin's controllers might take for their own.
      #: () -> String
      def for_consent = URI.encode_www_form(@values.select { |key, _| AUTHORIZATION.match?(key) })

      #: (String) -> String
      def fetch(name) = self[name] || raise(Error.new("invalid_request", "#{name} is missing."))

      # Those asked for that may be given, or all that may if it names none of ours. `write` implies `read`. Clients ask
      # for `openid` and the like, and at each refresh for the `write` that their user withheld (RFC 6749, 3.3).
      #: (within: Array[String]) -> Array[String]
      def scopes(within:)
        asked = asked_scopes & SCOPES
        %w[read] | ((asked.presence || SCOPES) & within)
      end

      # Refresh tokens are always issued, so this is only to be echoed.
      #: () -> Array[String]
      def offline_scope = asked_scopes & [OFFLINE]

      # RFC 8707 lets it come more than once.
      #: (String) -> void
      def check_resource(url)
        return if all("resource").all? { |resource| Access::Mount.same?(resource, url) }

        raise Error.new("invalid_target", "The only resource here is #{url}.")
      end

      private

      #: () -> Array[String]
      def asked_scopes = self["scope"].to_s.downcase.tr(",", " ").split

      #: (String) -> Array[String]
      def all(name)
        values = @values.fetch(name, [])
        return values unless values.any?(/[[:cntrl:]]/) || @values.each_key.any? { |key| key.start_with?("#{name}[") }

        raise Error.new("invalid_request", "#{name} must be one line of text.")
      end
    end
  end
end
