# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The assignment of a submitted form to its records. The params are the browser's, and the app's own writers get
      # them. This only keeps a field that nobody touched from damaging its value, and refuses a value that is not read.
      class Assignment
        # @rbs @last_checks: Hash[untyped, Array[untyped]]
        # @rbs @saved: Hash[[String, String], Forms::FilledFieldset]
        # @rbs @visit: Visit
        # @rbs @writing: Forms::Field?
        # @rbs @unsaved: Array[Forms::FilledFieldset]

        CURRENT = LocalState.new(:assignment)

        # Prepended to Active Record's base class. Outside a write, each hook only calls `super`.
        module RecordHooks
          private

          #: (untyped, untyped) -> untyped
          def _assign_attribute(name, value)
            assignment = Assignment.current or return super
            assignment.assign(self, name.to_s, value) { |given| super(name, given) }
          end

          #: (untyped) -> untyped
          def assign_multiparameter_attributes(pairs)
            assignment = Assignment.current or return super
            pairs.group_by { |key, _| key.sub(Html::Input::PART, "") }.each do |name, parts|
              assignment.assign(self, name, parts.to_h) { |given| super(given) }
            end
          end
        end

        # Prepended to the class of has_many.
        module AssociationHooks
          private

          #: (Array[untyped], Symbol?) -> untyped
          def delete_records(records, method)
            association = self #: untyped
            deletes = Records::FieldStorage::Links::DELETING.include?(method)
            Assignment.current&.check_deletion(association.reflection, records) if deletes
            super
          end
        end

        # These callbacks run after every `before_save`, so the app has had its say.
        #: (untyped) -> void
        def self.add_callbacks(base)
          base.before_create { |record| Assignment.current&.finish(record) }
          base.before_update { |record| Assignment.current&.finish(record) }
        end

        #: () -> Assignment?
        def self.current = CURRENT.value

        #: (Forms::FilledForm, Visit) -> void
        def initialize(filled, visit)
          @visit = visit
          of_models = filled.fieldsets.select { |one| one.fieldset.rules.model }
          saved, @unsaved = of_models.partition { |one| one.fieldset.record }
          @saved = saved.index_by { |one| key_of(one.fieldset.record) }
          @last_checks = {}.compare_by_identity
        end

        #: [T] () { () -> T } -> T
        def during(&) = CURRENT.with(self, &)

        # The block assigns a value.
        #: (untyped, String, untyped) { (untyped) -> untyped } -> untyped
        def assign(record, name, value, &block)
          filled = fieldset_of(record, name, value) or return yield(value)
          group = filled.rows.keys.find { |one| one.param == name && one.storage.stored? }
          return DocumentAssignment.new(record, group, filled).run(value, &block) if group

          field = filled.fieldset.field(name)
          step = step_for(record, field, filled) if field && sent?(filled, name, value)
          writing(field) { step ? step.run(value, &block) : yield(value) }
        end

        # A writer of the app's may drop records from a list, which no reading of the form could foresee.
        #: (untyped, Array[untyped]) -> void
        def check_deletion(link, records)
          field = @writing
          return if field.nil? || field.storage.try(:deletes?)

          problem = Forms::DestroyRule.new(field.rules.of_association(link)).problem_with(@visit, records) or return
          refuse(["#{field.name} #{problem}"])
        end

        # Just before a record's row is written.
        #: (untyped) -> void
        def finish(record)
          problems = @last_checks.delete(record).to_a.filter_map(&:finish)
          refuse(problems) if problems.any?
        end

        private

        #: (Array[String]) -> bot
        def refuse(problems)
          raise(Refusal.new(:invalid_arguments, "Nothing was saved. #{problems.join(" ")}", problems))
        end

        #: (untyped, Forms::Field, Forms::FilledFieldset) -> untyped
        def step_for(record, field, filled)
          kind = filled.values.key?(field) || !field.record ? GivenAssignment : UnchangedAssignment
          kind.new(record, field, filled).tap { |step| (@last_checks[record] ||= []) << step }
        end

        #: (Forms::Field?) { () -> untyped } -> untyped
        def writing(field)
          outer = @writing
          begin
            @writing = field
            yield
          ensure
            @writing = outer
          end
        end

        #: (untyped) -> [String, String]
        def key_of(record) = [record.class.table_name, record.id_in_database.to_s]

        # New records can be told apart only by their values.
        #: (untyped, String, untyped) -> Forms::FilledFieldset?
        def fieldset_of(record, name, value)
          return @saved[key_of(record)] if record.persisted?

          @unsaved.find { |one| record.is_a?(one.fieldset.rules.model) && sent?(one, name, value) }
        end

        # False once the app has put a value of its own in the param.
        #: (Forms::FilledFieldset, String, untyped) -> bool
        def sent?(filled, name, value)
          params = filled.params
          return params[name] == value if params.key?(name)

          value.is_a?(Hash) && value.any? && params.slice(*value.keys) == value
        end
      end
    end
  end
end
