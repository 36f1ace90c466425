# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What the controller answered: a redirect, a page, JSON or a file. HTML and scripts are never quoted.
    class ActionResponse
      # @rbs @body: ResponseBody
      # @rbs @content: Hash[Symbol, untyped]?
      # @rbs @download: FilteredFile?
      # @rbs @location: String?
      # @rbs @secrets: Admin::Secrets
      # @rbs @tool: Admin::ExposedAction
      # @rbs @visit: Admin::Visit

      JSON_TYPE = %r{[/+]json\z}
      PAGE_TYPE = OutgoingFile::PAGE_TYPE
      WITHHELD = "The action answered in a format that was not requested, so its response is left out. " \
                 "To have it, declare format: :%s in the action's mcp: options."

      #: (Admin::ExposedAction, Admin::Visit, Admin::Secrets) -> void
      def initialize(tool, visit, secrets)
        @tool = tool
        @visit = visit
        @secrets = secrets
        @body = ResponseBody.new(visit)
      end

      #: (Array[Effects::Log]) -> void
      def read(logs) = @body.read(logs.flat_map(&:used_records))

      # Inside the app's `around_call`, whose tenant a record's `to_param` may need.
      #: (Array[Effects::Log]) -> void
      def locate(logs)
        return if !@visit.redirected? || (@body.blob && !@tool.redirect?)

        @location = @tool.redirect? ? @visit.response.location : @visit.location(@secrets, logs)
      end

      #: () -> OutgoingFile?
      def file = download&.file

      #: () -> Hash[Symbol, untyped]
      def head = { status: @visit.response.status, **(@location ? { redirect_to: @location } : { rendered: true }) }

      #: () -> Hash[Symbol, untyped]
      def content = @content ||= (kind in :page | :file) ? page_text : {}

      # The parts that the core places itself.
      #: () -> Hash[Symbol, untyped]
      def payloads
        return {} if @visit.error || !@body.whole?
        return { json: @body.text } if kind == :json

        kind == :page && type.include?("javascript") ? { script: @body.text.scrub } : {}
      end

      #: () -> String?
      def note
        return format(WITHHELD, @visit.switched_format) if kind == :withheld
        return download&.note if kind == :file
        return if @body.whole? || (kind == :page && !@tool.text?)

        "The response has #{@body.bytes} bytes, which is too large to return."
      end

      private

      #: () -> FilteredFile?
      def download
        return unless kind == :file

        @download ||= @body.to_file(@secrets) { [@tool.action.name, Mime::Type.lookup(type).symbol].compact.join(".") }
      end

      #: () -> Symbol?
      def kind
        return @body.blob && :file if @visit.redirected?
        return :withheld if unrequested?
        return :file if @body.disposition.present?
        return :page if PAGE_TYPE.match?(type)
        return if @body.bytes.zero?

        JSON_TYPE.match?(type) ? :json : :file
      end

      # A callback that keeps this user from the CSV, say, was asked about another format.
      #: () -> boolish
      def unrequested? = @visit.switched_format && @body.bytes.positive? && !PAGE_TYPE.match?(type)

      #: () -> Hash[Symbol, untyped]
      def page_text
        return {} unless @tool.text? && @body.whole? && type.include?("html")

        { text: Admin::Html::PageText.new(@body.text, @secrets).to_s }
      end

      #: () -> String
      def type = @body.type
    end
  end
end
