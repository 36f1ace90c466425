# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The checking of a plan's items, as far as one request has time for.
      class Checker
        # @rbs @agent: Admin::Agent
        # @rbs @foreign_keys: Admin::Gates::Cascade::ForeignKeys
        # @rbs @plan: Plan

        BATCH = 50
        READ_BATCH = 250
        OTHER_TENANT = { code: "conflict", error: Records::Baseline::OTHER_DATABASE }.freeze

        #: (Plan, Admin::Agent) -> void
        def initialize(plan, agent)
          @plan = plan
          @agent = agent
          @foreign_keys = Admin::Gates::Cascade::ForeignKeys.new
        end

        # At least one item is checked, so that each request moves on.
        #: (WorkPeriod) -> void
        def run(period)
          return if @plan.checked_at

          until @plan.stopped_now?
            items = PlanItem.uncached { unchecked.order(:position).limit(BATCH).to_a }
            check(items, period)
            return finish unless PlanItem.uncached { unchecked.exists? }
            break if period.over?
          end
          @plan.reload
        end

        private

        #: () -> untyped
        def unchecked = @plan.items.where(state: "unchecked")

        # They are stored together, since a commit costs more than the statement.
        #: (Array[PlanItem], WorkPeriod) -> void
        def check(items, period)
          checks = [] #: Array[ItemCheck]
          items.each do |item|
            checks << ItemCheck.new(item, @agent, @foreign_keys).tap(&:run)
            break if period.over?
          end
          # Asked afterwards, so that a switch of tenants between two items is seen too.
          moved = items.first&.then { |item| Tenant.of_item(item) }&.current?(@agent) == false
          PlanItem.transaction { moved ? items.each { |item| item.refuse(OTHER_TENANT, {}) } : checks.each(&:store) }
        end

        #: () -> void
        def finish
          @plan.undo? ? refuse_undone : refuse_other_tenants
          refuse_repeats
          @plan.finish_checking(confirm:, summary:)
        end

        #: () -> untyped
        def ready = @plan.items.where(state: "ready")

        #: () -> void
        def refuse_repeats
          firsts = ready.where.not(digest: nil).group(:digest).having("COUNT(*) > 1").minimum(:position)
          ready.where(digest: firsts.keys).find_each do |item|
            first = firsts.fetch(item.digest)
            next if item.position == first

            item.refuse({ code: "invalid_arguments", error: "Item #{first} is for the same record. Make them one." })
          end
        end

        # An action that changed no field of its record would not otherwise be seen to be undone.
        #: () -> void
        def refuse_undone
          ready.find_each(batch_size: READ_BATCH) { |item| item.refuse(PlanItem::UNDONE) if item.undone_elsewhere? }
        end

        # A resource's own callbacks may choose a tenant too, which only its items' visits see.
        #: () -> void
        def refuse_other_tenants
          database = ready.order(:position).first&.baseline&.database
          ready.find_each(batch_size: READ_BATCH) do |item|
            item.refuse(OTHER_TENANT, {}) unless item.baseline&.database == database
          end
        end

        #: () -> String?
        def confirm
          most = ActiveadminMcp.config.limits.unapproved_items
          by_size = "anywhere" if most && @plan.items_count > most
          (%w[in_admin anywhere] & [*ready.distinct.pluck(:confirm), by_size]).first
        end

        #: () -> Array[untyped]
        def summary
          ready.find_in_batches(batch_size: READ_BATCH).reduce([]) do |so_far, items|
            Core.summarize(so_far, items.map { |item| Summary.part_of(item) })
          end
        end
      end
    end
  end
end
