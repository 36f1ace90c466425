# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A tool's `suggestions`, for one user. They may be drawn from the resource's records, so they run only behind the
    # action's own callbacks, which a listing otherwise skips.
    class ParamSuggestions
      # @rbs @agent: Admin::Agent
      # @rbs @context: Admin::CallContext?
      # @rbs @registration: Admin::Registration
      # @rbs @tool: Admin::ExposedAction

      NO_CONTROLLER = Admin::Controller.new(Object.new.freeze).freeze

      #: (Admin::ExposedAction, Admin::Agent) -> void
      def initialize(tool, agent)
        @tool = tool
        @registration = tool.registration
        @agent = agent
      end

      # By each param's dotted path.
      #: () -> Hash[String, Array[untyped]]
      def to_h = constants || visited

      private

      # They read nothing, and here the way to the action has no check but the one that the listing has passed.
      #: () -> Hash[String, Array[untyped]]?
      def constants
        return unless @tool.constant_suggestions? && @tool.unconditional_route? && @registration.stock.callbacks?

        @tool.suggestions.transform_values do |source|
          list = source.is_a?(Proc) ? NO_CONTROLLER.evaluate(source) : source
          # A relation or an enumerator has yet to read.
          return nil unless list.instance_of?(Array)

          values(list, NO_CONTROLLER)
        end
      rescue AppError
        nil
      end

      #: () -> Hash[String, Array[untyped]]
      def visited
        reads = context.secrets(@registration).reads
        Admin::Writing::ActionSubmission.new(context, @tool, sample_ids, {}).probe do |controller|
          @tool.suggestions.transform_values do |source|
            reads.unless_read(@agent.user) { values(source, controller) }.to_a
          end
        end
      rescue Refusal, Refusal::UnknownTool
        {}
      end

      #: () -> Admin::CallContext
      def context = @context ||= Admin::CallContext.new(@agent)

      # A callback may load the record before another checks the user.
      #: () -> Hash[String, untyped]
      def sample_ids
        parent_id = Admin::Reading::NestedResource.new(context, @registration).sample_parent_id
        ids = { "parent_id" => parent_id || ("0" if @registration.needs_parent?) }.compact
        @tool.action.kind == :member ? ids.merge("id" => first_id(parent_id) || "0") : ids
      end

      #: (String?) -> String?
      def first_id(parent_id)
        opener = Admin::PageOpener.new(context, @registration, parent_id)
        opener.if_offered { Admin::Reading::Index.whole(opener) { |index| index.rows.once.take&.to_param } }
      end

      #: (untyped, Admin::Controller) -> Array[untyped]
      def values(source, controller)
        values = source.respond_to?(:call) ? controller.evaluate(source) : source
        values = Array.wrap(values) unless values.is_a?(Enumerable)
        most = ActiveadminMcp.config.limits.suggestions
        Admin::OptionData.of(most ? values.first(most) : values.to_a)
      rescue AppError => e
        AppError.report(e) || []
      end
    end
  end
end
