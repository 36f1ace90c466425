# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Destroy < Write
        # @rbs @fate: Symbol?
        # @rbs @record: untyped
        # @rbs @version: String?

        DESCRIPTION = "Delete a record, as its Delete button would. Only some resources allow it."
        PARAMS = { **RESOURCE, **ID, **UNCHANGED_SINCE, **PARENT }.freeze
        HIDDEN = "The app kept the row in its table, and no longer lists it."

        #: () -> bool
        def self.destructive? = true

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          record_tour do |tour|
            submission = submit(tour)
            check_outcome(submission) do
              unless @fate
                Refusal.new(:refused, "The record is still there. See details, flash and effects.", submission.errors)
              end
            end
          end
          { result: { resource: registration.name, id: id_of(@record), note: (HIDDEN if @fate == :hidden) }.compact }
        end

        #: (Admin::Reading::Tour) -> Submission
        def submit(tour)
          locator = Admin::Locator.new(registration)
          controls = { "id" => @arguments["id"], "parent_id" => tour.parent_id }.compact
          first = attempt(tour, locator.ids(controls))
          slugs = locator.slugs(controls) if first.record_missing?
          slugs&.any? ? attempt(tour, locator.ids(controls).merge(slugs)) : first
        end

        #: (Admin::Reading::Tour, Hash[Symbol, String]) -> Submission
        def attempt(tour, ids)
          submission(ids).tap do |submission|
            gate = lambda do
              @record = admit(submission.controller, tour)
              @version = Records::Stored.version(@record)
              [@record]
            end
            run(submission, gate) { @fate = fate(submission.controller) }
          end
        end

        #: (untyped, Array[untyped], ?Array[String?]) -> Safeguards::Proposal
        def propose(controller, records, more = [])
          cascade = Admin::Writing::Cascade.new(records.filter_map { |record| Records::Stored.copy(record) })
          super(controller, records, more + cascade.confirms).tap { |proposal| proposal.reasons = cascade.reasons }
        end

        # Many apps only mark a record as deleted.
        #: (untyped) -> Symbol?
        def fate(controller)
          version = Records::Stored.version(@record) or return :gone
          :hidden if version != @version && !controller.send(:scoped_collection).exists?(Records::Stored.key(@record))
        end
      end
    end
  end
end
