# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # What the endpoint and OAuth's share of HTTP.
    module Http
      JSON_HEADERS = { "content-type" => "application/json", "cache-control" => "no-store" }.freeze
      SERVER_FAULT = "The server failed. The cause is in the app's error reports."

      # Gives nil past the limit, without reading the rest.
      #: (untyped, Integer?) -> String?
      def self.read_body(request, limit)
        return if limit && request.get_header("CONTENT_LENGTH").to_i > limit

        input = request.body
        input.rewind if input.respond_to?(:rewind)
        body = input&.read(limit&.succ).to_s
        body unless limit && body.bytesize > limit
      end
    end
  end
end
