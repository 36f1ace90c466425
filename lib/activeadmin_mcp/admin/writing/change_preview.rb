# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What a call would do to the records that it is for, as far as that is known without running its body.
      class ChangePreview
        # @rbs @controller: Controller
        # @rbs @filled: Forms::FilledForm?
        # @rbs @kind: String?

        MOST_RECORDS = 50
        MORE_ROWS = "Undoing this would also delete or unlink other rows, which may have been added since. Nothing " \
                    "was run. If that is meant, delete the record itself."

        attr_reader :registration #: Registration
        attr_reader :subjects #: Array[untyped]

        # An action has no `kind`, and only a form is `filled`.
        #: (Controller, Registration, Array[untyped], ?String?, ?Forms::FilledForm?) -> void
        def initialize(controller, registration, subjects, kind = nil, filled = nil)
          @controller = controller
          @registration = registration
          @subjects = subjects.grep(ActiveRecord::Base)
          @kind = kind
          @filled = filled
        end

        # Whether the form would not be submitted, since no value differs.
        #: () -> bool
        def idle? = @filled&.changes? == false

        #: (?versions: bool) -> Array[History::RecordChange]
        def changes(versions: false)
          values = @filled&.then { |form| PlannedValues.new(form).to_h }
          facts = { kind: @kind, planned: true, given: true, changes: values,
                    parent_id: UrlIds.new(@registration).unreadable_parent_id(@controller) }
          return [History::RecordChange.of(@registration, nil, **facts)] if subjects.empty?

          subjects.first(MOST_RECORDS).map do |record|
            database = Records::Stored.database(record.class)
            version = Records::Stored.version(record) if versions
            History::RecordChange.of(@registration, record, **facts, database:, version:)
          end
        end

        # The fields that an update is given, or else the record.
        #: () -> Records::Baseline?
        def baseline
          stored = subjects.first&.then { |record| Records::Stored.copy(record) }
          return (Records::Baseline.of_model(@registration.model) if @registration.active_record?) unless stored

          inside = @filled&.inside or return Records::Baseline.of_record(stored)
          Records::Baseline.of_fields(stored, inside.names | inside.kept.map(&:name))
        end

        # Raises what the model's validations say. It must be inside a probe. `earlier` has the digests of fields that
        # an undo must bring back.
        #: (Hash[String, untyped]?) -> void
        def validate(earlier)
          @filled&.then { |filled| TrialAssignment.new(filled, @controller[:_mcp_visit]).check(earlier) }
        end

        # For an undo. Raises if what it deletes would take rows with it that its baseline does not vouch for.
        #: (Gates::Cascade::ForeignKeys) -> void
        def check_cascades(foreign_keys)
          deleted = @kind == "deleted" ? subjects : @filled&.deleted_records.to_a
          deleted.filter_map { |record| Records::Stored.copy(record) }.each do |record|
            rows = Gates::Cascade::UncomparedRows.new(record, foreign_keys, child: !@filled.nil?)
            raise Refusal.new(:conflict, MORE_ROWS) if rows.any?
          end
        end
      end
    end
  end
end
