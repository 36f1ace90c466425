# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The plan that reverses a call, or all of a plan's, from what this caller's history shows.
      class Undo
        # @rbs @agent: Admin::Agent
        # @rbs @calls: untyped
        # @rbs @id: Integer
        # @rbs @kind: String
        # @rbs @rest: NotUndone

        BATCH = 250

        # `kind` is "call" or "plan".
        #: (Admin::Agent, String, Integer) -> void
        def initialize(agent, kind, id)
          @agent = agent
          @kind = kind
          @id = id
          @calls = Trail.calls_of(agent).where(kind == "plan" ? { plan_id: id } : { id: })
          @rest = NotUndone.new
        end

        #: () -> Plan
        def create_plan
          check_finished
          plan = Builder.create(@agent, nil) do |builder|
            @calls.find_in_batches(batch_size: BATCH, order: :desc) { |calls| add(builder, calls) }
            check_count(builder.count)
          end
          plan.tap { plan.update_columns(not_undone: @rest.to_a) }
        end

        private

        #: () -> void
        def check_finished
          plan = Plan.of(@agent.user).find_by(id: @id, place: @agent.place) if @kind == "plan"
          unless @calls.exists? || plan&.owner == @agent.identity
            raise Refusal.new(:not_found, "history has no such #{@kind}. Nothing was planned.")
          end
          return unless plan&.status == "running" && !plan.lapsed?

          raise Refusal.new(:conflict, "That plan has not finished. Apply it to its end, or stop it at its url, first.")
        end

        #: (Integer) -> void
        def check_count(count)
          left = @rest.to_a
          raise Refusal.new(:not_available, ["There is nothing to undo.", *left].join(" "), left) if count.zero?

          most = ActiveadminMcp.config.limits.plan_items
          raise Refusal.new(:too_large, "Its undo would have over #{most} items.") if most && count > most
        end

        #: (Builder, Array[untyped]) -> void
        def add(builder, calls)
          wanted = calls.flat_map do |call|
            changes = Trail.changes_of(call)
            @rest.add_call(call, changes)
            changes.select(&:undo).map { |change| [call, change] }
          end
          wanted.zip(readable(wanted.map(&:last))) do |(call, change), found|
            next @rest.add(:unreadable) unless found

            item = UndoItem.new(change, @rest)
            builder.add(item.tool, item.arguments, details: item.details, undoes_id: call.id) if item.any?
          end
        end

        # Each item's own check asks about its fields.
        #: (Array[Admin::History::RecordChange]) -> Array[Admin::History::ReadableChange?]
        def readable(changes)
          bare = changes.map { |change| change.with(changes: nil) }
          @agent.inside { |context| Admin::History::ChangeReader.read(context, bare) }
        end
      end
    end
  end
end
