# frozen_string_literal: true

# A bulk update, from its plan to its undo.
class PlanSteps < Steps
  RUNS = Hash.new(1).merge(show_plan: 5).freeze

  def plan_changes
    arguments = { resource: "Order", attributes: { note: "Planned" } }
    @plan = checked(call("plan_changes", tool: "update", arguments:, q: { id_lteq: items }), items)
    done(0)
  end

  def show_plan
    check(call("show_plan", plan: @plan, offset: items - 50).fetch("items").pluck("id"), [*(items - 49)..items])
    done(0)
  end

  def apply_plan
    apply(@plan, items)
    done(items)
  end

  def plan_undo
    @undo = checked(call("plan_undo", plan: @plan), items)
    done(items)
  end

  def apply_undo
    apply(@undo, items)
    done(0)
  end

  private

  def items = 50 * scale

  def done(changed)
    check(Order.where(note: "Planned").count, changed)
    sized(items, "items")
  end
end
