# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The parts of an entry that the app would leave out without a word.
      module Drops
        # `kept` is what the controller that is about to save has permitted.
        #: (Forms::Entry, untyped, ?String) -> Array[String]
        def self.unpermitted(entry, kept, prefix = "")
          fields = entry.values.keys.select { |field| field.slot.assignable? || field.name == "_destroy" || field.slot.orphan? }
          sent = entry.params.select { |key, _| fields.map(&:name).include?(key.sub(Forms::Input::PART, "")) }
          missing(sent, kept).map { |name| "#{prefix}#{name} #{Forms::Rules::UNPERMITTED}" } +
            entry.flat_map_children(prefix) { |child, group, index, path| in_child(child, group, kept.dig(group.param, *(index.to_s if group.many?)), path) }
        end

        # A `reject_if:` that names a method may depend on the rest of the write, and is found out afterwards.
        #: (Forms::Entry, ?String) -> Array[String]
        def self.rejected(entry, prefix = "")
          entry.flat_map_children(prefix) do |child, group, _, path|
            test = group.settings[:reject_if]
            rejected = test.is_a?(Proc) && !child.destroys? && test.call(child.params.with_indifferent_access)
            rejected ? ["#{path} would be skipped by the model, most likely for a blank value."] : rejected(child, "#{path}.")
          end
        end

        #: (Forms::Entry, Forms::Group, untyped, String) -> Array[String]
        def self.in_child(child, group, kept, path)
          return [] unless group.slot.assignable? || group.slot.orphan?

          # Without its id, a saved child would be added again.
          lost = !kept.is_a?(Hash) || (child.sheet.id && !kept.key?("id") && !group.settings[:update_only])
          lost ? ["#{path} #{Forms::Rules::UNPERMITTED}"] : unpermitted(child, kept, "#{path}.")
        end

        #: (Hash[String, untyped], Hash[String, untyped]) -> Array[String]
        def self.missing(sent, kept)
          sent.flat_map do |key, value|
            name = key.sub(Forms::Input::PART, "")
            next [name] unless kept.key?(key)

            value.is_a?(Hash) && kept[key].is_a?(Hash) ? missing(value, kept[key]).map { |inner| "#{name}.#{inner}" } : []
          end.uniq
        end

        private_class_method :in_child, :missing
      end
    end
  end
end
