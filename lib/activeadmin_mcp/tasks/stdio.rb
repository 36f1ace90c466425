# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # MCP's stdio transport: one message a line, answered in order.
    class Stdio
      # @rbs @input: untyped
      # @rbs @output: untyped

      BYTE_ORDER_MARK = "\uFEFF".b

      # Takes both streams, so that neither the app nor its child processes can touch the protocol.
      #: () -> void
      def initialize
        @output = StandardOutput.reserve
        @input = $stdin.dup.binmode
        $stdin.reopen(File::NULL)
      end

      # Until the client closes either stream.
      #: (LocalClient, LocalRequest) -> void
      def serve(client, request)
        while (line = read_line)
          # In a thread of its own, so that what the app leaves in thread-locals does not reach the next message.
          reply = line.blank? ? "" : Thread.new { answer(client, request, line) }.value
          @output.write("#{reply}\n") unless reply.empty?
        end
      rescue Errno::EPIPE
        nil
      end

      private

      # Of a line that is too long, only enough is kept to show that it is.
      #: () -> String?
      def read_line
        most = ActiveadminMcp.config.limits.request_bytes&.+("\r\n".size + BYTE_ORDER_MARK.size)
        line = rest = @input.gets("\n", most) or return
        rest = @input.gets("\n", most) until rest.nil? || rest.end_with?("\n")
        line.chomp.delete_prefix(BYTE_ORDER_MARK)
      end

      #: (LocalClient, LocalRequest, String) -> String
      def answer(client, request, line)
        request.run { client.respond(line) { |refusal| failure(line, -32_600, refusal.message) } }
      rescue AppError => e
        AppError.report(e)
        Admin.drop_failed_load
        failure(line, -32_603, Access::Http::SERVER_FAULT)
      end

      # With no status to go by, a client needs its id back, or it would wait. A notification gets nothing.
      #: (String, Integer, String) -> String
      def failure(line, code, message)
        asked = parse(line)
        return "" if asked && !asked.key?("id")

        JSON.generate({ jsonrpc: "2.0", id: asked&.fetch("id"), error: { code:, message: } }.compact)
      end

      #: (String) -> Hash[String, untyped]?
      def parse(line)
        Hash.try_convert(JSON.parse(String.new(line, encoding: Encoding::UTF_8).scrub))
      rescue JSON::ParserError
        nil
      end
    end
  end
end
