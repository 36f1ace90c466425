# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # All that an undo leaves as it is, in words.
      class NotUndone
        # @rbs @counts: Hash[Symbol, Integer]
        # @rbs @names: Hash[Symbol, Array[String]]

        #: () -> void
        def initialize
          @counts = Hash.new(0)
          @names = Hash.new([].freeze)
        end

        #: (Symbol, ?Integer) -> void
        def add(kind, count = 1) = @counts[kind] += count

        #: (Symbol, Array[String]) -> void
        def add_fields(kind, names) = @names[kind] |= names

        # What stays of a call, whichever of its records are put back.
        #: (untyped, Array[Admin::History::RecordChange]) -> void
        def add_call(call, changes)
          return add(:unfinished) unless call.outcome

          effects = call.effects.to_h
          add(:mails, effects.fetch("mails", 0))
          add_fields(:jobs, effects.fetch("jobs", []))
          add(:deleted, changes.count(&:gone?))
          return if effects.fetch("writes", 0).zero?

          changes.any?(&:undo) ? add_other_rows(effects, changes) : add_irreversible(call, changes)
        end

        #: () -> Array[String]
        def to_a
          days = ActiveadminMcp.config.history_days
          counted = @counts.select { |_, count| count.positive? }
          counted.map { |kind, count| Wording.t("not_undone.#{kind}", count:, days:) } +
            @names.compact_blank.map { |kind, names| Wording.t("not_undone.#{kind}", names: names.to_sentence) }
        end

        private

        #: (Hash[String, untyped], Array[Admin::History::RecordChange]) -> void
        def add_other_rows(effects, changes)
          own, others = changes.partition(&:undo)
          # A list's links and a form's children are rows too, and are put back.
          lists = own.any? { |change| change.changes.keys.any?(/_(ids|attributes)\z/) }
          @counts[:callbacks] = 1 if others.any?(&:kind) || (!lists && effects.fetch("rows", 0) > own.size)
        end

        #: (untyped, Array[Admin::History::RecordChange]) -> void
        def add_irreversible(call, changes)
          return add(:expired) unless call.history || changes.empty?

          case call.tool
          when "destroy" then add(:deleted) if changes.none?(&:gone?)
          when "add_comment" then add(:comments)
          when "create" then add_fields(:created, [call.resource])
          when "update" then add(:failed)
          else add_fields(:actions, [call.tool])
          end
        end
      end
    end
  end
end
