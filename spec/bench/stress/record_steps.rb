# frozen_string_literal: true

# On one record, with more children, comments or history.
class RecordSteps < Steps
  RUNS = Hash.new(9).freeze

  def create
    id = call("create", resource: "Basket", attributes: { owner_id: 1, lines_attributes: [{ title: "Tea" }] * children }).fetch("id")
    check(Line.where(basket_id: id).count, children)
    sized(children, "children")
  end

  def destroy
    id = Basket.last.id
    call("destroy", resource: "Basket", id:)
    check([Basket.exists?(id), Line.exists?(basket_id: id)], [false, false])
    sized(children, "children")
  end

  def add_comment
    id = call("add_comment", resource: "Order", id: 7, body: "Rang them").fetch("id")
    repeat(ActiveAdmin::Comment.find(id), comments)
    sized(comments, "comments")
  end

  def show
    check(call("show", resource: "Order", id: 7).fetch("comments").pluck("body"), ["Rang them"] * 50)
    sized(comments, "comments")
  end

  def update
    note = SecureRandom.hex
    @call = call("update", resource: "Order", id: 8, attributes: { note: }).fetch("call")
    check(Order.find(8).note, note)
    repeat(ActiveadminMcp.const_get(:Call).find(@call), calls)
    sized(calls, "audit rows")
  end

  # No call has changed the second, so every row is looked at.
  def history
    check([8, 9].map { |id| call("history", resource: "Order", id:).fetch("calls").size }, [25, 0])
    sized(calls, "audit rows")
  end

  private

  def children = 20 * scale

  def comments = 500 * scale

  def calls = 10_000 * scale

  # Copies a row until its table has that many.
  def repeat(record, total)
    model = record.class
    columns = (model.column_names - %w[id]).map { |name| model.lease_connection.quote_column_name(name) }.join(", ")
    copy = "INSERT INTO #{model.table_name} (#{columns}) #{model.where(id: record.id).select(columns).to_sql}"
    model.transaction { (total - model.count).times { model.lease_connection.execute(copy) } }
  end
end
