# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # How an association's children differ after a save: each by its id, with the fields that differ.
      class ChildChanges
        # @rbs @after: Hash[String, untyped]
        # @rbs @before: Hash[String, untyped]
        # @rbs @group: Forms::NestedFields

        # `before` and `after` have the form's values for each child that changed, by its id.
        #: (Forms::NestedFields, Hash[String, untyped], Hash[String, untyped]) -> void
        def initialize(group, before, after)
          @group = group
          @before, @after = difference(before, after)
        end

        # [from, to], where a child that was added or removed is on one side only.
        #: () -> Array[untyped]?
        def pair
          return if @before.empty? && @after.empty?

          [@before, @after].map { |rows| @group.many? ? listed(rows) : listed(rows).first }
        end

        # Whether more changed than the caller's rows named.
        #: (Array[Forms::FilledFieldset]) -> bool
        def beyond?(named)
          saved, added = named.partition { |row| row.fieldset.id }
          (@after.keys - @before.keys).size > added.size || @before.any? do |id, values|
            row = saved.find { |one| one.fieldset.id == id }
            row.nil? || (!row.destroys? && (values.keys - row.names).any?)
          end
        end

        private

        #: (Hash[String, untyped], Hash[String, untyped]) -> [Hash[String, untyped], Hash[String, untyped]]
        def difference(before, after)
          from = before.dup
          to = after.dup
          (before.keys & after.keys).each do |id|
            from[id], to[id] = field_difference(before[id], after[id])
            [from, to].each { |side| side.delete(id) } if from[id].empty?
          end
          [from, to]
        end

        #: (Hash[String, untyped], Hash[String, untyped]) -> Array[Hash[String, untyped]]
        def field_difference(old, new)
          names = new.empty? ? [] : (old.keys | new.keys).reject { |name| old[name] == new[name] } #: Array[String]
          pairs = names.index_with do |name|
            nested?(name, old[name]) ? difference(old[name], new[name].to_h) : [old[name], new[name]]
          end
          [pairs.transform_values(&:first), pairs.transform_values(&:last)]
        end

        #: (String, untyped) -> bool
        def nested?(name, value) = name.end_with?("_attributes") && value.is_a?(Hash)

        #: (Hash[String, untyped]) -> Array[Hash[String, untyped]]
        def listed(rows)
          rows.map do |id, values|
            inner = values.to_h { |name, value| [name, nested?(name, value) ? listed(value) : value] }
            { "id" => id.match?(/\A[1-9]\d*\z/) ? Records::Value.encode(id.to_i) : id, **inner }
          end
        end
      end
    end
  end
end
