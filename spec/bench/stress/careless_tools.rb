# frozen_string_literal: true

require "erb"
require_relative "careless"
require_relative "../../support/workbooks"

# Careless calls of the tools for searches, files, plans and history, each with its documented HTTP status and code.
module CarelessTools
  extend Workbooks

  INVALID = Careless::INVALID
  TOO_LARGE = [200, "too_large"].freeze
  NOT_FOUND = [200, "not_found"].freeze
  LONG = ("x" * 900_000).freeze
  NAMES = (1..20_000).map { |number| "a#{number}" }.freeze

  def self.call(...) = Careless.call(...)

  def self.order(name, **arguments) = call(name, resource: "Order", **arguments)

  def self.plan(**items) = call("plan_changes", tool: "update", arguments: { resource: "Order", attributes: { note: "x" } }, **items)

  def self.import(tool: "create", columns: {}, **file)
    call("plan_changes", tool:, arguments: { resource: "Order" }, columns:, file: { filename: "orders.csv", **file })
  end

  def self.binary(bytes) = import(base64: [bytes].pack("m0"))

  def self.all = reads.merge(names, exports, plans, later, files, sheets, workbooks)

  def self.reads
    { "search: 900 KB of text" => [call("search", text: LONG), *INVALID],
      "search: only spaces" => [call("search", text: "  "), *INVALID], "search: NUL" => [call("search", text: "a\0"), *INVALID],
      "search: 20,000 unknown resources" => [call("search", text: "a", resources: NAMES), *NOT_FOUND],
      "aggregate: 20,000 unknown groups" => [order("aggregate", group_by: NAMES), *INVALID],
      "aggregate: one group 20,000 times" => [order("aggregate", group_by: ["status"] * 20_000), *INVALID],
      "aggregate: 20,000 unknown metrics" => [order("aggregate", metrics: NAMES.map { |name| "sum:#{name}" }), *INVALID],
      "aggregate: a 900 KB period" => [order("aggregate", group_by: ["placed_at:#{LONG}"]), *INVALID],
      "aggregate: a 900 KB order" => [order("aggregate", order: LONG), *INVALID],
      "aggregate: a sum of text" => [order("aggregate", metrics: %w[sum:note]), *INVALID],
      "the view: a 900 KB uri" => [Careless.rpc("resources/read", { uri: LONG }), 200, -32_002] }
  end

  def self.names
    { "describe_form: a 900 KB field" => [order("describe_form", field: LONG), *INVALID],
      "describe_form: a 900 KB action" => [order("describe_form", action: LONG), *INVALID],
      "describe_form: a 900 KB tool" => [call("describe_form", tool: LONG), *INVALID],
      "show: a 900 KB field" => [order("show", id: 7, fields: [LONG]), *INVALID],
      "show: a 900 KB association" => [order("show", id: 7, include: [LONG]), *INVALID],
      "export: a 900 KB field" => [order("export", fields: [LONG]), *INVALID],
      "import: a 900 KB name in columns" => [import(text: "Note\na\n", columns: { "Note" => LONG }), *INVALID] }
  end

  def self.exports
    { "export: 20,000 unknown fields" => [order("export", fields: NAMES), *INVALID],
      "export: a 900 KB format" => [order("export", format: LONG), 200, "not_available"],
      "export: a 900 KB scope" => [order("export", scope: LONG), *INVALID],
      "export: a 900 KB order" => [order("export", order: LONG), *INVALID],
      "add_comment: a blank body" => [order("add_comment", id: 7, body: " "), *INVALID],
      "add_comment: NUL" => [order("add_comment", id: 7, body: "a\0"), *INVALID],
      "add_comment: a 900 KB id" => [order("add_comment", id: LONG, body: "x"), *NOT_FOUND],
      "destroy: a list of ids" => [call("destroy", resource: "Basket", id: [*1..100_000]), *INVALID] }
  end

  def self.plans
    { "plan: 100,000 ids" => [plan(ids: [*1..100_000]), *TOO_LARGE],
      "plan: 50,000 rows" => [plan(rows: (1..50_000).map { |id| { id: } }), *TOO_LARGE],
      "plan: 900 KB for each of 5,000 items" =>
        [plan(ids: [*1..5000], arguments: { resource: "Order", attributes: { note: LONG } }), *TOO_LARGE],
      "plan: a 900 KB tool" => [plan(tool: LONG, ids: [1]), *INVALID], "plan: of plans" => [plan(tool: "plan_changes", ids: [1]), *INVALID],
      "plan: a 900 KB resource" => [plan(arguments: { resource: LONG }, ids: [1]), *NOT_FOUND],
      "plan: no items" => [plan, *INVALID], "plan: ids and a filter" => [plan(ids: [1], q: { id_eq: 1 }), *INVALID],
      "plan: 50,000 numbers as rows" => [plan(rows: [*1..50_000]), *INVALID],
      "plan: a 900 KB filter name" => [plan(q: { LONG => 1 }), *INVALID] }
  end

  def self.later
    ids = { "a 900 KB" => LONG, "a 90-digit" => "9" * 90 }.flat_map do |title, id|
      [*%w[show_plan apply_plan plan_undo].map { |name| ["#{name}: #{title} plan", [call(name, plan: id), *NOT_FOUND]] },
       ["plan_undo: #{title} call", [call("plan_undo", call: id), *NOT_FOUND]]]
    end
    { **ids.to_h, "plan_undo: nothing named" => [call("plan_undo"), *INVALID],
                  "show_plan: a negative offset" => [call("show_plan", plan: 1, offset: -1), *INVALID],
                  "history: a 900 KB time" => [call("history", since: LONG), *INVALID],
                  "history: the 13th month" => [call("history", since: "2026-13-01"), *INVALID],
                  "history: a 900 KB resource" => [call("history", resource: LONG), *NOT_FOUND],
                  "history: an id alone" => [call("history", id: 7), *INVALID] }
  end

  def self.files
    { "request_upload: NUL" => [call("request_upload", filename: "a\0"), *INVALID],
      "request_upload: no name" => [call("request_upload"), *INVALID],
      "import: a 900 KB upload key" => [import(upload: LONG), *INVALID], "import: broken base64" => [import(base64: "#{LONG}!"), *INVALID],
      "import: text and base64" => [import(text: "a", base64: "YQ=="), *INVALID], "import: no content" => [import, *INVALID],
      "import: a picture" => [binary("\x89PNG\r\n\x1A\n".b + Random.new(1).bytes(600_000)), *INVALID] }
  end

  def self.sheets
    { "import: 100,000 rows" => [import(text: "Note\n#{"a\n" * 100_000}"), *TOO_LARGE],
      "import: 20,000 columns" => [import(text: "#{NAMES.join(",")}\n" * 2), *TOO_LARGE],
      "import: 1,000 unknown columns" => [import(text: "#{NAMES.first(1000).join(",")}\n" * 2), *INVALID],
      "import: a 900 KB header" => [import(text: "#{LONG}\na\n"), *INVALID],
      "import: 400,000 empty lines" => [import(text: "\n" * 400_000), *INVALID],
      "import: an open quote" => [import(text: "Note\n\"#{LONG}"), *INVALID],
      "import: 20,000 unknown names in columns" => [import(text: "Note\na\n", columns: NAMES.to_h { |name| [name, name] }), *INVALID],
      "import: 5,000 unknown ids" => [import(tool: "update", text: "Id,Wrong\n#{(90_001..95_000).map { "#{_1},a\n" }.join}"), *INVALID] }
  end

  def self.workbooks
    whole = xlsx({ "Orders" => [%w[Note], %w[a]] })
    { "import: half a workbook" => [binary(whole[0, whole.size / 2]), *INVALID],
      "import: a ZIP that is no workbook" => [binary(zip("orders.txt" => "a")), *INVALID],
      "import: a workbook of 6,000 rows" => [binary(xlsx({ "Orders" => [%w[Note], *[%w[a]] * 6000] })), *TOO_LARGE],
      "import: a workbook that unpacks to 30 MB" =>
        [binary(xlsx({ "Orders" => [] }, parts: { "xl/worksheets/sheet1.xml" => " " * 30_000_000 })), *TOO_LARGE] }
  end

  # Each is a method, a URL, a body and the status.
  def self.transfers(upload_url)
    { "upload: 30 MB" => ["PUT", upload_url, "x" * 30_000_000, 413], "upload: by POST" => ["POST", upload_url, "a", 405],
      "upload: a URL cut short" => ["PUT", upload_url.chop, "a", 404], "upload: once" => ["PUT", upload_url, "a", 200],
      "upload: twice" => ["PUT", upload_url, "a", 409], "download: an unknown file" => ["GET", "/mcp/files/dl_#{"0" * 32}", nil, 404] }
  end
end
