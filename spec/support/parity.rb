# frozen_string_literal: true

Dir[File.join(__dir__, "parity/*.rb")].each { |file| require file }

# Saves one edit as a browser would and through a tool, from the same rows, and compares. It shares no code with the gem.
module Parity
  module Tables
    # Tables that last as long as this group of examples. The block is a migration's.
    def with_tables(&definition)
      migration = Class.new(ActiveRecord::Migration::Current) { define_method(:change, &definition) }
      { before: :up, after: :down }.each do |hook, direction|
        public_send(hook, :context) do
          migration.migrate(direction)
          ActiveRecord::Base.lease_connection.then { |connection| [connection.schema_cache.clear!, connection.clear_cache!] }
        end
      end
    end
  end

  # `target` is a record to update, or a model to create one of. The tool's save is left in the database, and its
  # reply is returned. `typed` is what the person enters, if that is not `attributes`.
  def expect_parity(target, attributes, **options)
    result, problems = parity(target, attributes, **options)
    expect_no_problems(problems, attributes, result)
  end

  # A block saves in the tool's place, and gives its reply.
  def parity(target, attributes, typed: attributes, spared: [], &writer)
    attributes, typed = [attributes, typed].map(&:as_json)
    path = form_path(target)
    drawn = person.form(path)
    travel_to(1.minute.from_now) do
      start = Snapshot.new
      taken = person.save(path, typed).redirect?
      browser = Snapshot.new
      start.restore(from: browser)
      result = writer ? writer.call : write_by_tool(target, attributes)
      tool = Snapshot.new
      next [result, rejection_problems(result, start, tool)] unless taken
      next [result, ["The browser saved this, and the tool did not"]] if result.key?("code")

      edit = Edit.new(model_of(target).table_name, attributes)
      [result, Comparison.new(start:, browser:, tool:, edit:, checkboxes: drawn.checkboxes, spared:).problems +
        reply_problems(Reply.new(result, attributes), target, drawn, start, tool)]
    end
  end

  # Sends back every `current` that describe_form gives, and its children's values.
  def expect_current_values_to_change_nothing(record)
    form = describe_form(record.class.name, id: record.id)
    expect(form).to include("attributes")
    expect_no_change(record, current_values(form))
  end

  # What a read gives is written back with the same meaning, or refused.
  def expect_read_values_to_change_nothing(record)
    read = show(record.class.name, id: record.id).fetch("record")
    expect_no_change(record, read.slice(*person.form(form_path(record)).visible_fields), or_refusal: true)
  end

  # A model that lasts for one example.
  def model(name, &body) = stub_const(name, Class.new(ApplicationRecord)).tap { |made| made.class_eval(&body) if body }

  def person = @person ||= Person.new(admin)

  private

  def expect_no_problems(problems, attributes, result)
    expect(problems).to be_empty, -> { ["Given #{attributes.to_json}", *problems, "Reply: #{result.except("record").to_json}"].join("\n") }
    result
  end

  def expect_no_change(record, attributes, or_refusal: false)
    start = Snapshot.new
    result = travel_to(1.minute.from_now) { write_by_tool(record, attributes) }
    problems = start.differences(Snapshot.new)
    truthful = result.values_at("updated", "changes") == [[], {}] || (or_refusal && result["code"] == "invalid_arguments")
    problems << "These values were sent back, and the reply is not that nothing changed" unless truthful
    expect_no_problems(problems, attributes, result)
  end

  def model_of(target) = target.is_a?(Class) ? target : target.class

  def current_values(form)
    own = form.fetch("attributes", []).select { |field| field.key?("current") }.to_h { |field| field.values_at("name", "current") }
    form.fetch("nested", []).each_with_object(own) do |group, all|
      values = group["multiple"] ? group["records"] : group["records"]&.first || current_values(group)
      all[group["param"]] = values if values.present?
    end
  end

  def form_path(target) = "/admin/#{target.model_name.route_key}/#{target.is_a?(Class) ? "new" : "#{target.to_param}/edit"}"

  def write_by_tool(target, attributes)
    target.is_a?(Class) ? create(target.name, attributes:) : update(target.class.name, id: target.id, attributes:)
  end

  def rejection_problems(result, start, tool)
    [("The browser's save was rejected, and the tool's was not" unless %w[validation_failed invalid_arguments].include?(result["code"])),
     ("A rejected save changed the database" unless tool.tables == start.tables)].compact
  end

  def reply_problems(reply, target, drawn, start, tool)
    model = model_of(target)
    before, after = [start, tool].map { |snapshot| snapshot.rows(model.table_name) }
    id = target.is_a?(Class) ? (after.keys - before.keys).first : target.id
    return ["No record was created"] unless id

    form = person.form(form_path(model.find(id)))
    target.is_a?(Class) ? reply.create_problems(form) : reply.update_problems([drawn, form], [before[id], after[id]])
  end
end

RSpec.configure do |config|
  config.include Parity
  config.extend Parity::Tables
end
