# frozen_string_literal: true

# Makes calls for a tool from its definition alone, so that a tool which is added later is covered. Each argument is
# given whatever fits its type: names and their usual spellings, ids, and what earlier replies had under its name.
class ToolWalk
  SPELLINGS = %w[%s %s_asc max:%s].freeze
  PREDICATES = %w[start gt].freeze
  # A plan needs its shared arguments, and one of these.
  PLAN_ITEMS = %w[ids q scope rows].freeze
  # Every one that was heard of is tried.
  HANDLES = %w[plan call].freeze

  # `guesses` has names by resource, and `ids` has their records' ids. `plannable` names the tools to make plans of.
  def initialize(guesses, ids, plannable)
    @plannable = plannable
    @guesses = guesses
    @ids = ids
    @heard = Hash.new { |all, name| all[name] = [] }
  end

  # Each argument in turn, with the required ones beside it. The block makes a call and gives its reply.
  def each_call(tool, &)
    properties = tool.dig("inputSchema", "properties")
    required = tool.dig("inputSchema", "required").to_a
    resources_for(tool).each do |resource|
      base = required.index_with { |name| values(name, properties[name], resource).first }
      properties.each { |name, schema| vary(base.merge(companions(properties, name, resource)), name, values(name, schema, resource), &) }
      # Some arguments mean something only together.
      (properties.keys - required).combination(2) do |pair|
        ask(base.merge(pair.index_with { |name| values(name, properties[name], resource).first }), &)
      end
    end
  end

  private

  def resources_for(tool)
    named = @guesses.keys.select { |resource| tool["name"].start_with?("#{resource.underscore}_") }
    tool.dig("inputSchema", "properties", "resource") ? @guesses.keys : named.presence || @guesses.keys.first(1)
  end

  def companions(properties, name, resource)
    return {} unless properties.key?("arguments")

    { "arguments" => for_plans("arguments", resource).first, "ids" => (@ids[resource] if PLAN_ITEMS.exclude?(name)) }.compact
  end

  # An argument that is refused whatever its value is not tried with them all.
  def vary(base, name, values, &)
    errors = values.each_with_object([]) do |value, seen|
      seen << ask(base.merge(name => value), &)["error"]
      break seen if seen.size == 3 && seen.uniq.one? && seen.first && HANDLES.exclude?(name)
    end
    errors.size
  end

  def ask(arguments)
    yield(arguments).tap do |reply|
      reply.each { |name, value| hear(name, value) if value in String | Integer }
    end
  end

  def hear(name, value)
    @heard[name] = [value] | @heard[name]
    @heard[name].slice!(2..) unless HANDLES.include?(name)
  end

  def values(name, schema, resource)
    return [resource] if name == "resource"
    return schema["enum"] if schema["enum"]
    return ids(name, resource) if name.match?(/\A(parent_)?ids?\z/)
    return [SecureRandom.hex] if name.end_with?("_key")

    for_plans(name, resource) || (@heard[name] + of_type(Array(schema["type"]).first, resource))
  end

  def for_plans(name, resource)
    edits = -> { objects(@guesses.fetch(resource)).first(@guesses.fetch(resource).size + 1) }
    case name
    when "tool" then @plannable
    when "arguments" then [*edits.call.map { |attributes| { resource:, attributes: } }, { resource: }]
    when "rows" then edits.call.map { |attributes| @ids[resource].map { |id| { id:, attributes: } } }
    when *HANDLES then [*@heard[name], 0]
    end
  end

  def ids(name, resource) = name == "ids" ? @ids[resource].map { |id| [id] } : @ids[resource]

  def of_type(type, resource)
    names = @guesses.fetch(resource).reverse
    words = SPELLINGS.flat_map { |spelling| names.map { |name| format(spelling, name) } }
    case type
    when "boolean" then [true, false]
    when "integer", "number" then [1, 0]
    when "array" then words.map { |word| [word] }
    when "object" then objects(names)
    else [*words, "canary", "all"]
    end
  end

  def objects(names)
    other_ids = @ids.values.map(&:last).uniq
    [{ "name" => "Bea" }, *names.map { |name| { name => "new" } }, *other_ids.map { |id| { "ward_id" => id } },
     *names.product(PREDICATES).map { |name, predicate| { "#{name}_#{predicate}" => "canary" } }]
  end
end
