# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Destroy < BuiltIn
        extend RecordOperation

        KEPT = "The app kept the row, and changed it instead of deleting it."
        STILL_THERE = "The record is still there. See details, flash and effects."

        declare "Delete a record.",
                position: 90, view: true, writes: true, destructive: true, previews: true,
                params: Params[:resource, :id, :version, :parent]

        private

        #: () -> Result
        def call
          record_opener do |opener|
            controls = { "id" => params["id"], "parent_id" => opener.parent_id }.compact
            before, after = Admin::UrlIds.new(registration).try_each(controls) { |ids| submit(opener, ids) }
            data = { resource: registration.name, id: id_of(before) }
            after ? kept(opener, data, before, after) : Result.new(data, verbatim: data.keys)
          end
        end

        # The record as it was, and as it is if the app kept its row.
        #: (Admin::PageOpener, Hash[Symbol, String]) -> [untyped, untyped]
        def submit(opener, ids)
          submission = Admin::Writing::DestroySubmission.new(opener, "destroy", ids, id: params["id"],
                                                                                     version: params["version"])
          (after, marked), done = execute(submission) { |run| submission.remains(run) }
          submission.check(done) { Refusal.new(:refused, STILL_THERE, submission.errors(done)) if after && !marked }
          [submission.before, after]
        end

        #: (Admin::PageOpener, Hash[Symbol, untyped], untyped, untyped) -> Result
        def kept(opener, data, before, after)
          changes = Admin::Writing::Changes.new(before, after)
          read = Admin::Writing::ReadBack.new(opener, after, []).open(changes.columns) do |readable, record, _|
            told(changes, readable, record)
          end
          pairs, layout = read || as_on_index(opener) { |readable| told(changes, readable, after) }
          execution&.history&.note(after, changes: pairs.to_h.except(*Records::Stored.stamps(after.class)))
          Result.new({ **data, kept: true, changes: pairs || {}, note: KEPT },
                     verbatim: data.keys, rows: { field: "record", alike: %w[changes], layout: }.compact)
        end

        # For a record that has left every page, what the index gave of it until now. A page that fails
        # must not turn the destroy into a failure.
        #: (Admin::PageOpener) { (Admin::Reading::ReadableAttributes) -> untyped } -> untyped
        def as_on_index(opener)
          Deadline.enforce { Admin::Reading::Index.whole(opener) { |index| yield index.readable } }
        rescue Refusal
          nil
        end

        # With their layout, by which the core filters them.
        #: (Admin::Writing::Changes, Admin::Reading::ReadableAttributes, untyped) -> [untyped, untyped]
        def told(changes, readable, record)
          all = changes.readable(readable, readable.values(record, readable.names))
          [all.reject { |_, (old, new)| old == new }, readable.layout]
        end
      end
    end
  end
end
