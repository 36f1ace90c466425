# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One user's form for one record. The description and the enforcement both come from here.
      class Form
        # @rbs @inside: Sheet
        # @rbs @outside: Sheet

        # The key that the model's params are under.
        attr_reader :key #: String
        # "form" or "permit_params".
        attr_reader :source #: String

        # `outside` holds the inputs that are not under the model's key.
        #: (String, Sheet, Sheet, source: String) -> void
        def initialize(key, inside, outside, source:)
          @key = key
          @inside = inside
          @outside = outside
          @source = source
        end

        #: () -> Array[Field]
        def fields = (@inside.fields + @outside.fields).uniq(&:name)

        #: () -> Array[Group]
        def groups = (@inside.groups + @outside.groups).uniq(&:param)

        # The attributes whose stored values it shows.
        #: () -> Array[String]
        def shown_names = @inside.fields.select(&:known?).map { |field| field.slot.name }

        # Gives the entries under the model's key and outside it, or raises every problem with `attributes`.
        # The block gives what `show` would, which is asked for only where it could matter.
        #: (String) { () -> Hash[String, untyped] } -> [Entry, Entry]
        def fill(attributes)
          # Choices and stored values cost queries, so the first try has only the fields that are named exactly.
          filled = Core.fill(attributes, form: to_core(JSON.parse(attributes).keys), cuts:)
          if filled["wants_shown"] || filled["problems"].any?
            shown = @inside.saved? ? yield.except(*outside_names) : {} #: Hash[String, untyped]
            filled = Core.fill(attributes, form: to_core(@inside.names + outside_names), cuts:, shown:)
          end
          raise Refusal.invalid_arguments(filled["problems"]) if filled["problems"].any?

          [Entry.new(@inside, filled["entry"]), Entry.new(@outside, filled["entry"], outside_names)]
        end

        private

        # Where an input inside has the same name, that one is meant.
        #: () -> Array[String]
        def outside_names = @outside.names - @inside.names

        #: (Array[String]) -> Hash[Symbol, untyped]
        def to_core(names)
          { saved: @inside.saved?, fields: fields.select { |field| names.include?(field.name) }.map(&:to_core),
            groups: groups.select { |group| names.include?(group.param) }.map(&:to_core) }
        end

        # A record gives way to the result limit only once it takes near half of it.
        #: () -> Hash[Symbol, untyped]
        def cuts
          limit = ActiveadminMcp.config.limits.result_bytes
          texts = @inside.record&.attributes_before_type_cast.to_h.values.grep(String)
          { characters: Tools::BuiltIn::Query::ALLOWANCE.fetch(:characters),
            oversized: !limit.nil? && Core.encode(texts).bytesize > limit * 0.4 }
        end
      end
    end
  end
end
