# frozen_string_literal: true

require "csv"
require_relative "../../support/workbooks"

# Spreadsheets, uploaded and planned.
class ImportSteps < Steps
  include Workbooks

  RUNS = Hash.new(1).freeze

  def csv = import("create", "orders.csv", table.map(&:to_csv).join, rows)

  def apply_import
    before = Order.where(city: "York").count
    apply(@plan, rows)
    check(Order.where(city: "York").count - before, rows)
    sized(rows, "rows")
  end

  def xlsx = import("create", "orders.xlsx", super({ "Orders" => table }), rows)

  # One row in ten is changed.
  def edited_export
    text = +""
    @client.request("GET", call("export", resource: "Order", q: { id_lteq: rows }).dig("file", "url")) { |chunk| text << chunk }
    import("update", "orders.csv", text.gsub(/Customer \d*0,/, "Somebody,"), rows / 10)
  end

  private

  def rows = 50 * scale

  def table
    [["Reference", "Customer", "City", "Total", "Due on"],
     *Array.new(rows) { |number| ["N-#{number}", "Newcomer #{number}", "York", number + 0.5, "2026-03-04"] }]
  end

  def import(tool, filename, bytes, count)
    file = uploaded(filename, StringIO.new(bytes))
    @plan = checked(call("plan_changes", tool:, arguments: { resource: "Order" }, file:), count)
    sized(rows, "rows")
  end
end
