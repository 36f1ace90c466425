# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # A refusal, by its code in the RFCs. Its text never quotes the request.
    class Error < StandardError
      STATUSES = { "invalid_client" => 401, "too_many_requests" => 429, "server_error" => 503 }.freeze

      attr_reader :code #: String

      #: (String, String) -> void
      def initialize(code, description)
        @code = code
        super(description)
      end

      #: () -> Integer
      def status = STATUSES.fetch(code, 400)

      #: () -> Hash[Symbol, String]
      def to_h = { error: code, error_description: message }
    end
  end
end
