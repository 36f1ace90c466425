# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Prepended to ActiveAdmin's base controller. A body that has done its work, and only then turns out
    # to lack the requested format, answers in one that it has. Outside a body, each hook only calls `super`.
    module FormatFallback
      # @rbs @_mcp_visit: untyped
      # @rbs @_mcp_responding: bool?

      #: (*untyped) ?{ (untyped) -> void } -> untyped
      def respond_to(*types, &block)
        return super unless @_mcp_visit&.answering?
        return respond_to { |collector| collector.any(*types) } if types.any? && !block

        super do |collector|
          block&.call(collector)
          offered = collector.instance_variable_get(:@responses).keys
          next if offered.empty? || @_mcp_visit.request.negotiate_mime(offered)

          @_mcp_visit.switch_format((ActionFormat::PREFERRED & offered.map(&:ref)).first || offered.first.ref)
        end
      end

      # Responders redirects by finding that there is no template.
      #: (*untyped) ?{ (untyped) -> void } -> untyped
      def respond_with(*)
        @_mcp_responding = true if @_mcp_visit
        super
      ensure
        @_mcp_responding = false if @_mcp_visit
      end

      #: () -> untyped
      def default_render
        super
      rescue ActionController::UnknownFormat, ActionController::MissingExactTemplate
        visit = @_mcp_visit
        raise unless visit&.ran?

        controller = visit.controller
        next_format = mcp_template_format(controller.action_name)
        return visit.switch_format(next_format).then { controller.instance.render } if next_format

        # A read has nothing to show but its answer.
        Effects::Sandbox.current&.read_only? ? raise : controller.instance.head(:no_content)
      end

      #: (?Hash[Symbol, untyped]) -> untyped
      def render_to_body(options = {})
        # Every save misses a template, and to raise that again would spell out its backtrace.
        return super if !@_mcp_visit&.ran? || @_mcp_responding || options.key?(:formats)

        begin
          super
        rescue ActionView::MissingTemplate => e
          name = e.partial ? e.path.sub(%r{(?<![^/])_(?=[^/]*\z)}, "") : e.path
          @_mcp_visit.switch_format(mcp_template_format(name, e.prefixes, partial: e.partial) || raise)
          super
        end
      end

      private

      #: (String, ?Array[String]?, ?partial: bool) -> Symbol?
      def mcp_template_format(name, prefixes = nil, partial: false)
        files = @_mcp_visit.controller.instance.lookup_context
        ActionFormat.of_template(files, name, prefixes || files.prefixes, partial:)
      end
    end
  end
end
