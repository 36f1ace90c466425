# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The format to request of an action that declares none. It is chosen before the visit, so that the
    # app's callbacks and route constraints see the format that is then answered.
    class ActionFormat
      # @rbs @action: Action
      # @rbs @responses: Array[Symbol]?
      # @rbs @template: [untyped, Symbol?]?

      CATCH_ALLS = %i[any all].freeze
      # Where there is a choice, those that tell an agent most.
      PREFERRED = %i[html json js].freeze

      # The format in which a controller has a template.
      #: (untyped, String, Array[String], ?partial: bool) -> Symbol?
      def self.of_template(files, name, prefixes, partial: false)
        return unless files.any?(name, prefixes, partial)

        (PREFERRED | Mime::SET.symbols).find { |format| files.exists?(name, prefixes, partial, [], formats: [format]) }
      end

      #: (Action) -> void
      def initialize(action)
        @action = action
      end

      #: () -> String
      def to_s
        offered = @responses ||= responses
        return (template_format || :html).to_s if offered.empty?
        return "html" if offered.intersect?(CATCH_ALLS)

        ((PREFERRED & offered).first || offered.first).to_s
      end

      private

      # Kept for as long as Rails keeps its templates.
      #: () -> Symbol?
      def template_format
        controller = @action.registration.controller
        key = [controller.view_paths, I18n.locale]
        known = @template
        return known.last if known && known.first == key && ActionView::Resolver.caching?

        files = controller.new.lookup_context
        found = ActionFormat.of_template(files, @action.controller_action, files.prefixes)
        found.tap { @template = [key, found] }
      end

      # The formats that a `respond_to` in the body names, read from its bytecode.
      #: () -> Array[Symbol]
      def responses
        code = RubyVM::InstructionSequence.of(@action.body) or return []
        calls = respond_to_blocks(code.to_a).flat_map { |block| block.last.grep(Array).flatten(1).grep(Hash) }
        calls.pluck(:mid) & (Mime::SET.symbols + CATCH_ALLS)
      rescue NameError
        # An action that is only a template has no method.
        []
      end

      #: (untyped) -> Array[untyped]
      def respond_to_blocks(node)
        return [node.last] if node in [:send, { mid: :respond_to }, Array]

        node.grep(Array).flat_map { |child| respond_to_blocks(child) }
      end
    end
  end
end
