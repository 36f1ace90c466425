# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Destroy < Write
        # @rbs @after: untyped
        # @rbs @before: untyped
        # @rbs @listed: bool?

        DESCRIPTION = "Delete a record, as its Delete button would. Only some resources allow it."
        PARAMS = { **RESOURCE, **ID, **UNCHANGED_SINCE, **PARENT }.freeze
        KEPT = "The app kept the row, and changed it instead of deleting it."
        STILL_THERE = "The record is still there. See details, flash and effects."

        #: () -> bool
        def self.destructive? = true

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          record_tour do |tour|
            submission = submit(tour)
            check_outcome(submission) do
              Refusal.new(:refused, STILL_THERE, submission.errors) if @after && !marked_deleted?(submission)
            end
            result = { resource: registration.name, id: id_of(@before) }
            @after ? kept(tour, result) : { result: }
          end
        end

        #: (Admin::Reading::Tour) -> Submission
        def submit(tour)
          locator = Admin::Locator.new(registration)
          controls = { "id" => @arguments["id"], "parent_id" => tour.parent_id }.compact
          first = attempt(tour, locator.ids(controls))
          spares = locator.spares(controls) if first.record_missing?
          spares&.any? ? attempt(tour, locator.ids(controls).merge(spares)) : first
        end

        #: (Admin::Reading::Tour, Hash[Symbol, String]) -> Submission
        def attempt(tour, ids)
          submission(ids).tap do |submission|
            gate = lambda do
              record = admit(submission.controller, tour)
              @before = Records::Stored.copy(record) or raise ActiveRecord::RecordNotFound
              [record]
            end
            run(submission, gate) do
              @after = Records::Stored.copy(@before)
              @listed = @after && submission.controller.send(:scoped_collection).exists?(Records::Stored.key(@after))
            end
          end
        end

        #: (untyped, Array[untyped], ?Array[String?]) -> Safeguards::Proposal
        def propose(controller, records, more = [])
          cascade = Admin::Writing::Cascade.new([@before])
          super(controller, records, more + cascade.confirms).tap { |proposal| proposal.reasons = cascade.reasons }
        end

        # Many apps only mark a record as deleted. One that declines may still have touched it.
        #: (Submission) -> bool
        def marked_deleted?(submission)
          return changes.columns.any? unless @listed

          submission.errors.empty? && (changes.columns - bookkeeping).any?
        end

        # The columns that Active Record keeps up by itself.
        #: () -> Array[String]
        def bookkeeping
          model = @before.class
          counters = model.reflect_on_all_associations(:has_many).map(&:counter_cache_column)
          [*model.timestamp_attributes_for_update_in_model, model.locking_column, *counters]
        end

        #: () -> Admin::Writing::Changes
        def changes = Admin::Writing::Changes.new(@before, @after)

        #: (Admin::Reading::Tour, Hash[Symbol, untyped]) -> Hash[Symbol, untyped]
        def kept(tour, result)
          read = Admin::Writing::ReadBack.new(tour, @after, []).open(changes.columns) do |readable, record, _|
            readable_changes(readable, record)
          end
          told, layout = read || as_on_index(tour)
          { result: { **result, kept: true, changes: told || {}, note: KEPT },
            rows: { field: "record", layout: }.compact }
        end

        # For a record that has left every page, what the index gave of it until now. A page that fails
        # must not turn the destroy into a failure.
        #: (Admin::Reading::Tour) -> Array[untyped]?
        def as_on_index(tour)
          Deadline.enforce { Admin::Reading::Index.whole(tour) { |index| readable_changes(index.readable, @after) } }
        rescue Refusal
          nil
        end

        # With their layout, by which the core filters them.
        #: (Admin::Reading::Readable, untyped) -> Array[untyped]
        def readable_changes(readable, record)
          all = changes.readable(readable, readable.values(record, readable.names))
          [all.reject { |_, (old, new)| old == new }, readable.layout]
        end
      end
    end
  end
end
