# frozen_string_literal: true

require "json"

# Requests that a careless client might send, each with its documented HTTP status and code.
module Careless
  INVALID = [200, "invalid_arguments"].freeze

  def self.rpc(method, params) = JSON.generate({ jsonrpc: "2.0", id: 1, method:, params: })

  def self.call(name, **arguments) = rpc("tools/call", { name:, arguments: })

  # With text that no generator would write, in the place of "RAW".
  def self.raw(text, name = "order_annotate", **arguments)
    call(name, **(arguments.empty? ? { id: 7, note: "RAW" } : arguments)).b.sub('"RAW"') { text.b }
  end

  def self.code(body)
    reply = JSON.parse(body)
    reply.dig("error", "code") || JSON.parse(reply.dig("result", "content", 0, "text"))["code"]
  end

  def self.all = wrong_types.merge(odd_text, odd_numbers, too_much)

  def self.wrong_types
    { "a number as the message" => ["7", 400, -32_600], "a list as the method" => [rpc([], {}), 400, -32_600],
      "text as the params" => [rpc("tools/call", "x"), 200, -32_602],
      "a number as the name" => [rpc("tools/call", { name: 7 }), 200, -32_602],
      "a list as the arguments" => [rpc("tools/call", { name: "query", arguments: [] }), 200, -32_602],
      "an object as the id" => [call("order_annotate", id: { a: 1 }, note: "x"), *INVALID],
      "an object as a filter's value" => [call("query", resource: "Order", q: { note_eq: { a: 1 } }), *INVALID],
      "a list as an attribute" => [call("update", resource: "Order", id: 7, attributes: { note: [1] }), *INVALID],
      "a repeated key" => [raw('"a","note":"b"'), 400, -32_600] }
  end

  def self.odd_text
    { "invalid UTF-8" => [raw(%("\xFF")), 400, -32_700], "a lone surrogate" => [raw('"\ud800"'), 400, -32_700],
      "NUL in a param" => [raw('"a\u0000"'), *INVALID], "NUL in a name" => [call("a\0"), 200, -32_602],
      "NUL in a filter" => [call("query", resource: "Order", q: { note_eq: "a\0" }), *INVALID],
      "NUL in an attribute" => [call("update", resource: "Order", id: 7, attributes: { note: "a\0" }), *INVALID] }
  end

  def self.odd_numbers
    { "400 digits" => "9" * 400, "1e999999999" => "1e999999999" }.flat_map do |title, number|
      [["#{title} as a limit", [raw(number, "query", resource: "Order", limit: "RAW"), *INVALID]],
       ["#{title} in a filter", [raw(number, "query", resource: "Order", q: { total_gt: "RAW" }), *INVALID]],
       ["#{title} as text in a filter", [call("query", resource: "Order", q: { total_gt: number }), *INVALID]],
       ["#{title} as text in a form", [call("update", resource: "Order", id: 7, attributes: { total: number }), *INVALID]]]
    end.to_h
  end

  def self.too_much
    unknown = (1..20_000).to_h { |number| [:"a#{number}", 1] }
    { "a 900 KB tool name" => [call("x" * 900_000), 200, -32_602],
      "a 900 KB resource name" => [call("query", resource: "x" * 900_000), 200, "not_found"],
      "a 900 KB argument name" => [call("query", resource: "Order", ("x" * 900_000).to_sym => 1), *INVALID],
      "a 900 KB filter name" => [call("query", resource: "Order", q: { "x" * 900_000 => 1 }), *INVALID],
      "a 900 KB attribute name" => [call("update", resource: "Order", id: 7, attributes: { "x" * 900_000 => 1 }), *INVALID],
      "20,000 unknown arguments" => [call("order_annotate", **unknown), *INVALID],
      "20,000 unknown attributes" => [call("update", resource: "Order", id: 7, attributes: unknown), *INVALID],
      "a filter of 2,000 _or_ parts" => [call("query", resource: "Order", q: { "#{(%w[note] * 2000).join("_or_")}_eq" => "x" }), *INVALID],
      "100,000 ids" => [call("order_mark", ids: [*1..100_000], note: "x"), 200, "too_large"],
      "a batch of 5,000 calls" => ["[#{([call("list_resources")] * 5000).join(",")}]", 400, -32_600],
      "nesting 100,000 deep" => [raw(("[" * 100_000) + ("]" * 100_000)), 400, -32_600],
      "a 5 MB body" => [raw(%("#{"x" * 5_000_000}")), 413, -32_600] }
  end
end
