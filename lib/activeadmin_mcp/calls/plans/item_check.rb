# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # One item's call, as a probe that stops just before its body.
      class ItemCheck
        # @rbs @answer: Answer
        # @rbs @baseline: Records::Baseline?
        # @rbs @call: ToolCall
        # @rbs @change: Admin::History::RecordChange
        # @rbs @confirm: String?
        # @rbs @foreign_keys: Admin::Gates::Cascade::ForeignKeys
        # @rbs @item: PlanItem

        # A second of these on one record would conflict with the first.
        ONCE_A_RECORD = %w[update destroy].freeze
        FORMS = %w[create update].freeze
        ADDRESS = %w[resource id ids parent_id version].freeze

        #: (PlanItem, Admin::Agent, Admin::Gates::Cascade::ForeignKeys) -> void
        def initialize(item, agent, foreign_keys)
          @item = item
          @foreign_keys = foreign_keys
          @call = ToolCall.of_item(agent, item)
          @baseline = item.baseline
        end

        #: () -> void
        def run
          checkpoint = Admin::Writing::Checkpoint.new(:check, baseline: @baseline) do |pending|
            examine(pending)
            false
          end
          @answer = @call.agent.probe { @call.attempt(checkpoint) }
        end

        #: () -> void
        def store
          held = @call.held
          return @item.refuse(@answer.problem, { **named, **@item.details.slice("id", "change") }) unless held

          found = { "id" => @change.key, "change" => change.to_h, "baseline" => @baseline&.to_h,
                    "reasons" => held.reasons, "arguments" => own_arguments }
          @item.pass(found.compact_blank, confirm: @confirm, digest:)
        end

        private

        # From inside the visit.
        #: (Admin::Writing::PendingWrite) -> void
        def examine(pending)
          preview = pending.preview
          @change = preview.changes.fetch(0)
          preview.validate(@item.details["earlier"])
          preview.check_cascades(@foreign_keys) if @item.undoes_id
          @baseline ||= preview.baseline
          @confirm = pending.confirm unless preview.idle?
        end

        # An undo's values are the history's, and are told only as far as that is.
        #: () -> Admin::History::RecordChange
        def change
          own = @call.concealed(@change)
          recorded = @item.details.dig("change", "changes") or return own
          own.with(changes: own.changes.merge(recorded), given: nil)
        end

        # The record of a call that has a problem, and may not have got as far as finding it.
        #: () -> Hash[String, untyped]
        def named
          id = JSON.parse(@call.arguments.understood, max_nesting: false)["id"]
          change = @change&.with(changes: nil) || Admin::History::RecordChange.named(@call.registration, id)
          { "id" => change&.key || id, "change" => change&.to_h }.compact
        end

        # A form's are in its changes.
        #: () -> Hash[String, untyped]?
        def own_arguments
          return if FORMS.include?(@item.tool)

          JSON.parse(@call.concealed_arguments, decimal_class: String, max_nesting: false).except(*ADDRESS)
        end

        #: () -> String?
        def digest
          key = @change.key or return
          rest = @call.arguments.canonical.except(*ADDRESS) unless ONCE_A_RECORD.include?(@item.tool)
          PlanItem.digest_of(@item.tool, @change.resource, key, rest)
        end
      end
    end
  end
end
