# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # A plan as its tools give it.
      class Report
        # @rbs @agent: Admin::Agent?
        # @rbs @counts: Hash[Symbol, Integer]
        # @rbs @head: Hash[Symbol, untyped]?
        # @rbs @plan: Plan
        # @rbs @url: String

        FIRST_FEW = 5
        PER_PAGE = 50
        NEXT_STEPS = {
          "checking" => "It is still being checked. Call show_plan to go on.",
          "ready" => "Nothing has run. Call apply_plan.",
          "problems" => "Nothing has run. Make a new plan without the problems, or call apply_plan with " \
                        "skip_problems: true to run the rest.",
          "running" => "It has not finished. Call apply_plan again.",
          "failures" => "It stopped after five failures in a row. See problems. apply_plan goes on with the rest.",
          "access" => "It stopped, because this user or token may no longer do this.",
          "limit" => "It stopped at the limit of changed records an hour. Call apply_plan again later.",
          "fault" => "It stopped, because the audit trail could not be written. Call apply_plan again later.",
          Plan::BY_PERSON => "The user stopped it. It goes on only once they allow that, at url."
        }.freeze
        CUT = "Only the first items are listed; show_plan gives them all."
        UNCONFIRMED = "The app may have declined the unconfirmed items, or part of them. show_plan has a note on each."

        # The agent is nil if it would no longer be let in.
        #: (Plan, Admin::Agent?, String) -> void
        def initialize(plan, agent, url)
          @plan = plan
          @agent = agent
          @url = url
          @counts = plan.counts
        end

        # With an `offset`, it has a page of the items, and else the first few.
        #: (Integer?) -> Tools::Result
        def result(offset)
          first = offset.to_i
          size = offset ? PER_PAGE : FIRST_FEW
          rows = { field: "items", layout: { key: "item", texts: %w[label note], revealed: %w[changes] }, offset: first,
                   keeps_count: true, more: offset && first + size < @plan.items_count }.compact
          items, links = items(first, size)
          Tools::Result.new({ **head, problems: problems(first), items:, note: note(offset) }.compact,
                            verbatim: head.keys, rows:, links:)
        end

        private

        # An undo's items each name their own tool.
        #: () -> Hash[Symbol, untyped]
        def head
          @head ||= { plan: @plan.id, tool: @plan.tool, status: @plan.status, count: @plan.items_count, **progress,
                      url: @url, needs_approval: (true if @plan.confirm && !@plan.started_at),
                      not_undone: @plan.not_undone }.compact
        end

        #: () -> Hash[Symbol, Integer]
        def progress
          problem_count = @counts.fetch(:skipped) + @counts.fetch(:failed)
          return { problem_count: } unless @plan.started_at

          { problem_count:, **@counts.reject { |name, count| count.zero? && %i[unconfirmed died].include?(name) } }
        end

        #: (Integer) -> untyped
        def from(offset) = @plan.items.where(position: (offset + 1)..).order(:position)

        #: (Integer) -> Array[Hash[Symbol, untyped]]
        def problems(offset)
          amiss = from(offset).where(state: PlanItem::AMISS).limit(Refusal::MOST_DETAILS).to_a
          ItemList.problems(@plan, amiss, @agent).map do |item, problem|
            { item: item.position, **item.line, id: id_of(item), **problem.symbolize_keys }
          end
        end

        # As the caller gave it, or as a read would.
        #: (PlanItem) -> untyped
        def id_of(item)
          change = ItemList.planned(item) or return item.details["id"]
          registration = Admin::Catalog.current.registration(change.resource)
          Admin::History::ChangeReader.id_of(registration, change.key) if registration
        end

        # With the address of each one's record.
        #: (Integer, Integer) -> [Array[Hash[Symbol, untyped]], Array[String?]]
        def items(offset, size)
          read = ItemList.read(@plan, from(offset).limit(size).to_a, @agent)
          [read.map { |item, one| describe(item, one) }, read.map { |_, one| one&.url }]
        end

        #: (PlanItem, Admin::History::ReadableChange?) -> Hash[Symbol, untyped]
        def describe(item, one)
          changes = Admin::History::RecordChange.brief(one&.told&.changes.to_h)
          more = { tool: (item.tool if @plan.undo?), call: item.call_id,
                   note: (ItemList.problem(@plan, item, one)["error"] if item.state == "unconfirmed") }.compact
          { item: item.position, id: one&.id, label: one&.label, status: item.state, changes:, **more }
        end

        #: (Integer?) -> String?
        def note(offset)
          cut = @plan.items_count > FIRST_FEW && offset.nil?
          [next_step, ("No record matched." if @plan.items_count.zero?),
           (UNCONFIRMED if @counts.fetch(:unconfirmed).positive?),
           (CUT if cut), problems_note].compact.join(" ").presence
        end

        #: () -> String?
        def next_step
          return NEXT_STEPS[@plan.stop_reason.to_s] if @plan.status == "stopped"

          NEXT_STEPS[@plan.status == "ready" && progress.fetch(:problem_count).positive? ? "problems" : @plan.status]
        end

        #: () -> String?
        def problems_note
          return if progress.fetch(:problem_count) <= Refusal::MOST_DETAILS

          "Only #{Refusal::MOST_DETAILS} problems are listed; show_plan gives those after an offset."
        end
      end
    end
  end
end
