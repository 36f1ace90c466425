# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # One item's real call.
      class ItemRun
        # @rbs @answer: Answer
        # @rbs @call: ToolCall
        # @rbs @foreign_keys: Admin::Gates::Cascade::ForeignKeys
        # @rbs @item: PlanItem
        # @rbs @repeat: bool?

        UNAPPROVED = "It now needs an approval that the plan's does not cover. Nothing was run."
        FAULT = "The server failed while it ran this item. Read the record to see what it did."

        #: (PlanItem, Admin::Agent, Admin::Gates::Cascade::ForeignKeys) -> void
        def initialize(item, agent, foreign_keys)
          @item = item
          @foreign_keys = foreign_keys
          @call = ToolCall.of_item(agent, item, arguments)
        end

        #: () -> void
        def perform
          # Asked once it is running, so that of two undos that race, at most one goes on.
          @repeat = @item.undone_elsewhere?
          return @answer = Answer.refusal(:conflict, PlanItem::UNDONE.fetch(:error)) if @repeat

          checkpoint = Admin::Writing::Checkpoint.new(:apply, baseline: @item.baseline) { |pending| cleared?(pending) }
          @answer = Safeguards.run_item(@call, checkpoint)
          @answer = Answer.refusal(:conflict, UNAPPROVED) if checkpoint.held
        rescue AppError => e
          AppError.report(e)
          @answer = Answer.refusal(:failed, FAULT)
        end

        #: () -> bool
        def failed? = @answer.outcome != "ok"

        # Where it was refused for what would refuse every item.
        #: () -> String?
        def reason_to_stop
          return if !failed? || @repeat || @call.ran?
          return "limit" if @answer.outcome == "rate_limited"
          return "access" unless @call.writes?
          return "fault" unless @call.id

          "access" unless @call.offered?
        end

        # A callback may have done the work of a call that never came to its body. At the limit, it was only a probe.
        #: () -> bool
        def without_effect? = @answer.outcome == "rate_limited" || @call.execution&.logs.to_a.none?(&:any?)

        #: () -> void
        def store
          doubtful = @answer.remark || @answer.result&.data&.[](:outcome) == "unconfirmed"
          state = failed? ? "failed" : ("unconfirmed" if doubtful)
          @item.finish(state || "applied", call_id: @call.id, why: state && @answer.problem)
        end

        private

        # A slug may have come to name another record.
        #: () -> String?
        def arguments
          given = @item.arguments
          key = @item.details["id"]
          return given unless given && key && !@item.undoes_id

          row = JSON.generate({ id: "#{Admin::Ids::Spelling::PREFIX}#{key}" })
          Core.plan_items(shared: given, ids: [], rows: [row], most: nil).fetch("items").first
        end

        #: (Admin::Writing::PendingWrite) -> bool
        def cleared?(pending)
          pending.preview.check_cascades(@foreign_keys) if @item.undoes_id
          approved?(pending)
        end

        # Whatever its check asked for, the plan has been approved for.
        #: (Admin::Writing::PendingWrite) -> bool
        def approved?(pending)
          pending.confirm.nil? ||
            (pending.confirm == @item.confirm && pending.reasons == @item.details.fetch("reasons", []))
        end
      end
    end
  end
end
