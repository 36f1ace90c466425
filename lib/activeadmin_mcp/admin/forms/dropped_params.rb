# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The parts of an entry that the app would leave out without a word.
      module DroppedParams
        # `kept` is what the controller that is about to save has permitted.
        #: (FilledFieldset, untyped) -> Array[String]
        def self.unpermitted(entry, kept)
          names = entry.values.keys.select { |field| field.storage.needs_permit? }.map(&:name)
          sent = entry.params.select { |key, _| names.include?(key.sub(Html::Input::PART, "")) }
          missing(sent, kept).map { |name| "#{entry.path_to(name)} #{Rules::UNPERMITTED}" } +
            entry.children.flat_map { |group, children| in_group(group, children, kept) }
        end

        # A `reject_if:` that names a method may depend on the rest of the write, and is found out afterwards.
        #: (FilledFieldset) -> Array[String]
        def self.rejected(entry)
          entry.children.flat_map do |group, children|
            test = group.settings[:reject_if]
            children.values.flat_map do |child|
              skipped = test.is_a?(Proc) && !child.destroys? && test.call(child.params.with_indifferent_access)
              skipped ? ["#{child.path} would be skipped by the model, likely for a blank value."] : rejected(child)
            end
          end
        end

        #: (NestedFields, Hash[String, FilledFieldset], untyped) -> Array[String]
        def self.in_group(group, children, kept)
          return [] unless group.storage.needs_permit?

          children.flat_map do |index, child|
            row = kept.dig(group.param, *(index if group.many?))
            # Without its id, a saved child would be added again.
            lost = row.nil? || (child.fieldset.id && !row.key?("id") && !group.settings[:update_only])
            lost ? ["#{child.path} #{Rules::UNPERMITTED}"] : unpermitted(child, row)
          end
        end

        #: (Hash[String, untyped], Hash[String, untyped]) -> Array[String]
        def self.missing(sent, kept)
          lost = sent.keys.reject { |key| kept.key?(key) }.map { |key| key.sub(Html::Input::PART, "") }
          documents = sent.select { |key, value| [value, kept[key]].all?(Hash) }
          lost | documents.flat_map { |key, value| missing(value, kept[key]).map { |inner| "#{key}.#{inner}" } }
        end

        private_class_method :in_group, :missing
      end
    end
  end
end
