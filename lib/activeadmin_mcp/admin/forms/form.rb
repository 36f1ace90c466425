# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # One user's form for one record. The description and the enforcement both come from here.
      class Form
        # @rbs @outside: Fieldset

        # A FormPage, or an ActionPage.
        attr_reader :page #: untyped
        # The key that the model's params are under.
        attr_reader :key #: String
        # The fields under that key.
        attr_reader :inside #: Fieldset
        # "form" or "permit_params".
        attr_reader :source #: String

        # `outside` holds the inputs that are not under the model's key.
        #: (FormPage | ActionPage, String, Fieldset, Fieldset, source: String) -> void
        def initialize(page, key, inside, outside, source:)
          @page = page
          @key = key
          @inside = inside
          @outside = outside
          @source = source
        end

        #: () -> Array[Field]
        def fields = (inside.fields + @outside.fields).uniq(&:name)

        #: () -> Array[NestedFields]
        def groups = (inside.groups + @outside.groups).uniq(&:param)

        # The columns whose stored values it shows.
        #: () -> Array[String]
        def shown_names
          shown = inside.fields.select { |field| field.storage.column && !field.input.hidden? && field.value.known? }
          shown.filter_map { |field| field.storage.column }
        end

        # The version that covers this form's lists and children.
        #: (untyped) -> String?
        def version_of(record)
          registration = page.opened.registration
          names = VersionedParams.of(page.opened.visit, registration, record) { inside.names }
          Records::Version.new(registration.model).of(record, names)
        end

        # Raises every problem with `attributes`. The block gives what `show` would, which is asked for only where it
        # could matter.
        #: (String) { () -> Hash[String, untyped] } -> FilledForm
        def fill(attributes)
          # Choices and stored values cost queries, so the first try has only the fields that are named exactly.
          filled = Core.fill(attributes, form: to_core(JSON.parse(attributes).keys), cuts:)
          if filled["wants_shown"] || filled["problems"].any?
            shown = inside.saved? ? yield.except(*outside_names) : {} #: Hash[String, untyped]
            form = to_core(inside.names + outside_names)
            filled = Core.fill(attributes, form:, cuts:, shown:, lacking: inside.lacking)
          end
          filled_with(filled["entry"]).tap { |result| result.check(filled["problems"]) }
        end

        private

        #: (Hash[String, untyped]) -> FilledForm
        def filled_with(entry)
          FilledForm.new(self, FilledFieldset.new(inside, entry), FilledFieldset.new(@outside, entry, outside_names))
        end

        # Where an input inside has the same name, that one is meant.
        #: () -> Array[String]
        def outside_names = @outside.names - inside.names

        #: (Array[String]) -> Hash[Symbol, untyped]
        def to_core(names)
          others = @outside.to_core(names & outside_names).slice(:fields, :groups)
          inside.to_core(names).merge(others) { |_, own, more| own + more }
        end

        # A record gives way to the result limit only once it takes near half of it.
        #: () -> Hash[Symbol, untyped]
        def cuts
          limit = ActiveadminMcp.config.limits.result_bytes
          texts = inside.record&.attributes_before_type_cast.to_h.values.grep(String)
          { characters: Reading::RecordPresenter::LONGEST_LISTED_TEXT,
            oversized: !limit.nil? && Core.encode(texts).bytesize > limit * 0.4 }
        end
      end
    end
  end
end
