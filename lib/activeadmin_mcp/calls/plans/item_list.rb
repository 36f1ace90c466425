# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # Some of a plan's items, each with what this user may now read of its record. One that has run has what it did,
      # and any other what it would do.
      module ItemList
        # Their errors are the gem's own words. Any other may quote the app, and so the record.
        IMPERSONAL = %w[conflict not_found not_authorized not_available].freeze
        WITHHELD = "Its record cannot be read now, or its values are no longer kept, so the reason is not given."

        # An item's `code` and `error`. `readable` says whether this user may now read its record.
        #: (Plan, PlanItem, boolish) -> Hash[String, String]
        def self.problem(plan, item, readable)
          problem = item.problem
          return problem if problem.empty? || item.state == "died" || IMPERSONAL.include?(problem["code"])

          plan.values_kept? && (readable || !planned(item)) ? problem : problem.merge("error" => WITHHELD)
        end

        # Each item with its problem.
        #: (Plan, Array[PlanItem], Admin::Agent?) -> Array[[PlanItem, Hash[String, String]]]
        def self.problems(plan, items, agent)
          records = items.index_with { |item| planned(item)&.with(changes: nil) }.compact
          found = records.keys.zip(readable(records.values, agent)).to_h
          items.map { |item| [item, problem(plan, item, found[item])] }
        end

        # Nil stands for a record that may not be read. With `planned`, even one that has run has what it was to do.
        #: (Plan, Array[PlanItem], Admin::Agent?, ?planned: bool) -> Array[[PlanItem, Admin::History::ReadableChange?]]
        def self.read(plan, items, agent, planned: false)
          stored = changes(plan, items, planned:)
          found = stored.keys.zip(readable(stored.values, agent)).to_h
          items.map { |item| [item, found[item]] }
        end

        # As they are stored, for the items whose records are known.
        #: (Plan, Array[PlanItem], ?planned: bool) -> Hash[PlanItem, Admin::History::RecordChange]
        def self.changes(plan, items, planned: false)
          calls = ActiveadminMcp::Call.where(id: planned ? [] : items.filter_map(&:call_id)).index_by(&:id)
          stored = items.index_with { |item| change_of(item, calls[item.call_id]) }.compact
          plan.values_kept? ? stored : stored.transform_values { |change| change.with(changes: nil) }
        end

        #: (PlanItem) -> Admin::History::RecordChange?
        def self.planned(item) = item.details["change"]&.then { |stored| Admin::History::RecordChange.load(stored) }

        #: (PlanItem, untyped) -> Admin::History::RecordChange?
        def self.change_of(item, call)
          done = Trail.changes_of(call).find(&:subject?) if call && !PlanItem::AMISS.include?(item.state)
          done || planned(item)
        end

        # The counts must still be told where the pages cannot be opened.
        #: (Array[Admin::History::RecordChange], Admin::Agent?) -> Array[Admin::History::ReadableChange?]
        def self.readable(changes, agent)
          return [] if changes.empty?

          agent&.inside { |context| Admin::History::ChangeReader.read(context, changes, labels: true) }.to_a
        rescue Refusal
          []
        rescue AppError => e
          AppError.report(e) || []
        end

        private_class_method :change_of, :readable
      end
    end
  end
end
