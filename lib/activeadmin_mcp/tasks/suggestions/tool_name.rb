# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # The `tool_name:` for an action whose derived name is taken, or too long for some clients.
      class ToolName
        # @rbs @action: Admin::Action
        # @rbs @derived: String
        # @rbs @trial: Trial

        #: (Admin::Action, Trial) -> void
        def initialize(action, trial)
          @action = action
          @trial = trial
          @derived = trial.derived_name
        end

        # Adds the name to `taken`. Nil if the derived one will do.
        #: (Set[String]) -> String?
        def claim(taken)
          longest = Tools::ClientLimits::LONGEST_NAME
          fits = @derived.size <= longest
          return if fits && @trial.accepts?({}) && taken.add?(@derived)

          endings = (fits ? [] : [""]) + [nil, *2..99].map { |number| "_#{@action.kind}#{number}" }
          names = endings.map { |ending| within(longest - ending.size) + ending }
          names.find { |name| Tools.find(name).nil? && taken.add?(name) }
        end

        private

        # The action's first words say the most, and then the resource's last ones.
        #: (Integer) -> String
        def within(room)
          return @derived if @derived.size <= room

          own = words(@action.name).join("_").truncate(room, omission: "", separator: "_")
          resource = words(@action.registration.name)
          names = (0..resource.size).map { |dropped| [*resource.drop(dropped), own].join("_") }
          names.find { |name| own.present? && name.size <= room } || @derived.first(room)
        end

        #: (String) -> Array[String]
        def words(name) = name.underscore.parameterize.split(/[-_]+/)
      end
    end
  end
end
