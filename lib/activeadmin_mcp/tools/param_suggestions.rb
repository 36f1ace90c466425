# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # A tool's `suggestions`, for one user. They may be drawn from the resource's records, so they run only behind the
    # action's own callbacks, which a listing otherwise skips.
    class ParamSuggestions
      # @rbs @reader: Admin::Reading::Reader
      # @rbs @registration: Admin::Registration
      # @rbs @tool: Action

      #: (Action, Access::Agent) -> void
      def initialize(tool, agent)
        @tool = tool
        @registration = tool.registration
        @reader = Admin::Reading::Reader.new(agent)
      end

      # By each param's dotted path.
      #: () -> Hash[String, Array[untyped]]
      def to_h
        return {} if @tool.suggestions.empty?

        visit = ActionRequest.new(@tool, sample_ids, {}).visit(@reader.agent)
        reads = @reader.secrets(@registration).reads
        visit.look do
          @tool.suggestions.transform_values do |source|
            reads.unless_read(@reader.agent.user) { values(source, visit.controller) }.to_a
          end
        end
      rescue Refusal, Refusal::UnknownTool
        {}
      end

      private

      # A callback may load the record before another checks the user.
      #: () -> Hash[String, untyped]
      def sample_ids
        parent_id = Admin::Reading::Nesting.new(@reader, @registration).sample_parent_id
        ids = { "parent_id" => parent_id || ("0" if @registration.needs_parent?) }.compact
        @tool.action.kind == :member ? ids.merge("id" => first_id(parent_id) || "0") : ids
      end

      #: (String?) -> String?
      def first_id(parent_id)
        tour = Admin::Reading::Tour.new(@reader, @registration, parent_id)
        tour.if_offered { Admin::Reading::Index.whole(tour) { |index| index.rows.once.take&.to_param } }
      end

      #: (untyped, untyped) -> Array[untyped]
      def values(source, controller)
        values = source.respond_to?(:call) ? Admin::Gates::Permission.evaluate(source, controller) : source
        values = Array.wrap(values) unless values.is_a?(Enumerable)
        most = ActiveadminMcp.config.limits.suggestions
        Admin::OptionData.of(most ? values.first(most) : values.to_a)
      rescue Fault => e
        Fault.report(e) || []
      end
    end
  end
end
