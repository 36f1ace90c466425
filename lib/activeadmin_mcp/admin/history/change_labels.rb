# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # The words that a person knows fields and values by: their form's labels and choices, and other records' names.
      class ChangeLabels
        # @rbs @context: CallContext
        # @rbs @fields: Hash[Array[String], String?]
        # @rbs @values: Hash[Array[String], String?]

        # The clock in an ISO 8601 time, without seconds that are zero.
        TIME = /T(\d\d:\d\d(?::(?!00(?!\.))[\d.]+)?)(?::00)?/

        # It opens one form for each resource. Call it inside the app's `around_call`.
        #: (CallContext, Array[RecordChange]) -> void
        def initialize(context, changes)
          @context = context
          @fields = {}
          @values = {}
          changes.select { |change| change.changes.any? }.group_by(&:resource).each do |name, own|
            context.catalog.registration(name)&.then { |registration| learn(registration, own) }
          end
        end

        #: (String, String) -> String
        def field(resource, name)
          model = @context.catalog.registration(resource)&.model
          plain = name.delete_suffix("_attributes").sub(/_ids\z/, "s")
          @fields[[resource, name]] || model.try(:human_attribute_name, plain) || plain.humanize
        end

        #: (String, String, untyped) -> String
        def value(resource, name, value)
          case value
          when Array then value.map { |item| value(resource, name, item) }.join(value.any?(Hash) ? "\n" : ", ")
          when Hash then Wording::ArgumentList.rows(Core.encode(value)).map { |row| row.join(": ") }.join(", ")
          when true, false then Wording.t("values.#{value ? "ticked" : "unticked"}")
          else @values[[resource, name, value.to_s]] || value.to_s
          end
        end

        private

        #: (Registration, Array[RecordChange]) -> void
        def learn(registration, changes)
          wanted = changes.flat_map { |change| change.changes.to_a }.group_by(&:first)
                          .transform_values { |pairs| pairs.map(&:last).flatten.compact.map(&:to_s).uniq }
          learn_from_form(registration, changes.fetch(0), wanted)
          wanted.each do |name, values|
            rest = values.reject { |value| @values[[registration.name, name, value]] } - [ReadableChange::FILTERED]
            storage = Records::FieldStorage.of(registration.model, name)
            rest.zip(words_for(storage, rest)) { |value, word| @values[[registration.name, name, value]] = word }
          end
        end

        #: (Registration, RecordChange, Hash[String, Array[String]]) -> void
        def learn_from_form(registration, sample, wanted)
          with_form(registration, sample) do |form|
            form.fields.select { |field| wanted.key?(field.name) }.each do |field|
              @fields[[registration.name, field.name]] = field.input.label.to_h[:label]
              options = field.secret? ? [] : field.choices&.options.to_a
              options.each { |one| @values[[registration.name, field.name, one[:value]]] = one[:label].presence }
            end
          end
        end

        #: (Registration, RecordChange) { (Forms::Form) -> void } -> void
        def with_form(registration, sample, &block)
          sample.with_opener(@context, registration) do |opener, id|
            Forms::FormPage.read(opener, id, labels: true, &block)
          end
        rescue Refusal
          nil
        end

        #: (Records::FieldStorage::Virtual, Array[String]) -> Array[String?]
        def words_for(storage, values)
          return names_of(storage.association, values) if storage.association
          return values.map(&:humanize) if storage.values.any?

          storage.family == :datetime ? values.map { |value| value.sub(TIME, ' \1 ').sub(/Z\z/, "UTC").strip } : []
        end

        #: (untyped, Array[String]) -> Array[String?]
        def names_of(link, keys)
          by_key = !link.polymorphic? && link.association_primary_key == link.klass.primary_key
          target = @context.catalog.registrations_of(link.klass).find { |one| @context.agent.reaches?(one) } if by_key
          found = target ? keys.map { |key| RecordChange.new(resource: target.name, key:) } : [] #: Array[RecordChange]
          read = ChangeReader.read(@context, found, labels: true, most_pages: 0)
          keys.zip(read).map { |key, one| one&.label || "##{key}" }
        end
      end
    end
  end
end
