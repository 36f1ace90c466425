# frozen_string_literal: true

module Plans
  def plan_changes(tool, as: nil, token: nil, **arguments) = call("plan_changes", { tool:, **arguments }, { as:, token: }.compact)

  def plan_update(resource, attributes, **items) = plan_changes("update", arguments: { resource:, attributes: }, **items)

  def import(tool, resource, content, arguments: {}, **options)
    file = content.encoding == Encoding::UTF_8 ? { text: content } : { base64: [content].pack("m0") }
    plan_changes(tool, arguments: { resource:, **arguments }, file: { filename: "rows", **file }, **options)
  end

  # Each is a line of the file, with what its problem says.
  def have_problems_on(problems)
    include("problems" => match(problems.map { |line, text| include("line" => line, "error" => text) }))
  end

  # Each takes an earlier result that names a plan.
  %i[show_plan apply_plan].each do |tool|
    define_method(tool) do |result, token: nil, **arguments|
      call(tool, { plan: result.fetch("plan") { raise "There is no plan: #{result}" }, **arguments }, { token: }.compact)
    end
  end

  def plan_undo(result, token: nil) = call("plan_undo", result.slice("plan").presence || result.slice("call"), { token: }.compact)

  def take_back(result, **options) = apply_plan(plan_undo(result), **options)

  def history(as: nil, token: nil, **arguments) = call("history", arguments, { as:, token: }.compact)

  def latest_records(**arguments) = history(**arguments).fetch("calls").first.fetch("records")

  def plans = internal(:Plan).order(:id)

  def have_applied(count, **rest) = include("status" => "done", "applied" => count, "remaining" => 0, **rest.stringify_keys)

  def have_problems(*problems)
    include("problems" => match(problems.map { |code, text| include("code" => code.to_s, "error" => text || anything) }))
  end
end

RSpec.configure { |config| config.include Plans }
