# frozen_string_literal: true

module ActiveadminMcp
  # Does the work that the core finds in a request. It knows nothing of protocol revisions.
  class Server
    # @rbs @agent: Admin::Agent

    FAULT = '"fault"'

    #: (Admin::Agent) -> void
    def initialize(agent)
      @agent = agent
    end

    # Only HTTP has `headers`.
    #: (String, Hash[Symbol, String?]?) -> [Integer, String]
    def respond(body, headers)
      server = { name: "activeadmin_mcp", version: VERSION, instructions: Tools::Guide.for(@agent) }
      exchange = Core::Exchange.new(body, headers:, server:)
      exchange.reply(exchange.work.map { |work| answer(work) }, Admin::HiddenAttributes.core)
    end

    private

    #: (Hash[String, untyped]) -> String
    def answer(work)
      case work["kind"]
      when "list" then Tools::Listing.new(@agent).answer
      when "view" then Core.encode({ view: Ui::View.html })
      else Calls::Safeguards.run(Calls::ToolCall.new(@agent, work)).to_core
      end
    rescue AppError => e
      AppError.report(e)
      FAULT
    end
  end
end
