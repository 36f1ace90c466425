# frozen_string_literal: true

module ActiveadminMcp
  module Access
    module Body
      # Gives nil past the limit, without reading the rest.
      #: (untyped, Integer?) -> String?
      def self.read(request, limit)
        return if limit && request.get_header("CONTENT_LENGTH").to_i > limit

        input = request.body
        input.rewind if input.respond_to?(:rewind)
        body = input&.read(limit&.succ).to_s
        body unless limit && body.bytesize > limit
      end
    end
  end
end
