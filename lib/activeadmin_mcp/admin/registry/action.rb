# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # One declared action, exposed or not.
    class Action
      # @rbs @routes: Routes
      # @rbs @source: untyped

      attr_reader :registration #: Registration
      attr_reader :kind #: Symbol
      attr_reader :name #: String

      #: (Registration, Routes) -> Array[Action]
      def self.all(registration, routes)
        config = registration.config
        declared = if registration.page?
                     { page: [*config.page_actions, ActiveAdmin::ControllerAction.new(:index)] }
                   else
                     # `batch_actions` is empty when they are disabled, which should be reported instead.
                     { member: config.member_actions, collection: config.collection_actions,
                       batch: config.instance_variable_get(:@batch_actions).values }
                   end
        declared.flat_map { |kind, sources| sources.map { |source| new(registration, kind, source, routes) } }
      end

      #: (Registration, Symbol, untyped, Routes) -> void
      def initialize(registration, kind, source, routes)
        @registration = registration
        @kind = kind
        @source = source
        @routes = routes
        @name = (batch? ? source.sym : source.name).to_s
      end

      #: () -> bool
      def batch? = kind == :batch

      #: () -> String
      def controller_action = batch? ? "batch_action" : name

      #: () -> untyped
      def inline_options = @source.mcp_options

      # Its block or method, as the controller would run it.
      #: () -> untyped
      def body = batch? ? @source.block : registration.controller.instance_method(name)

      # A batch action's menu entry and its question, where they are fixed texts.
      #: () -> [String?, String?]
      def texts
        return [nil, nil] unless batch?

        if @source.title.is_a?(String)
          label = I18n.t("active_admin.batch_actions.labels.#{name}",
                         default: @source.title)
        end
        [label, String.try_convert(@source.confirm)]
      end

      # A batch action's `:if`.
      #: () -> untyped
      def condition = (@source.mcp_condition if batch?)

      # A batch action's `form:`, which ActiveAdmin 4 no longer has.
      #: () -> untyped
      def form = @source.try(:inputs)

      # What draws a batch action's form on ActiveAdmin 4.
      #: () -> untyped
      def partial = @source.try(:partial).presence

      # A proc, a method's name, or lists that are worked out when they are read, such as a relation.
      #: () -> bool
      def live_form?
        return false unless form

        !form.is_a?(Hash) || !form.each_value.all? { |input| input in Symbol | String | Array | nil }
      end

      #: (String) -> Array[untyped]
      def routes(verb)
        # A member and a collection action can share a name.
        routes = @routes.to(registration.controller, controller_action, verb)
        routes.select { |route| route.required_parts.include?(:id) == (kind == :member) }
      end

      #: (String) -> bool
      def unconditional_route?(verb) = routes(verb).first(1).any? { |route| @routes.unconditional?(route) }

      #: () -> Hash[Symbol, untyped]
      def survey
        mcp = OptionData.written({ options: inline_options, location: @source.mcp_location }) if inline_options
        title = @source.title if batch? && @source.title.is_a?(String)
        routes = verbs.flat_map { |verb| routes(verb) }
        # An app's extra route to the action may have more.
        segments = routes.map { |route| route.required_parts | route.defaults.keys }.reduce(:&).to_a
        { kind:, name:, title:, verbs:, routed: routes.any?, segments:, inputs: survey_inputs, mcp: }
      end

      #: () -> Array[String]
      def verbs = batch? ? %w[post] : Array.wrap(@source.http_verb).map { |verb| verb.to_s.downcase }

      private

      #: () -> untyped
      def survey_inputs
        return :any unless @source.respond_to?(:inputs)

        live_form? ? :live_form : { form: form.presence.as_json }
      end
    end
  end
end
