# frozen_string_literal: true

module Forms
  # Registers Post as "Note", with every action, so that each example can give it a form of its own.
  def on_notes(&) = register_on(Post, as: "Note", &)

  def on_events(&) = register_on(Event, &)

  def fields(resource, **arguments)
    result = describe_form(resource, **arguments)
    result.fetch("attributes") { raise "describe_form failed: #{result}" }.index_by { |field| field["name"] }
  end

  def edit(record, resource = record.class.name, **attributes) = update(resource, id: record.id, attributes:)

  def file(text, filename = "poster.txt") = { filename:, content_type: "text/plain", base64: [text].pack("m0") }

  def be_refused_for(*problems)
    include("code" => "invalid_arguments", "details" => match_array(problems.map { |text| a_string_matching(text) }))
  end

  # Every row of the app's own tables.
  def database
    ActiveRecord::Base.with_connection do |connection|
      (connection.tables - %w[admin_users]).grep_v(/\Amcp_/).index_with do |table|
        connection.select_all("SELECT * FROM #{connection.quote_table_name(table)}").to_a.sort_by(&:to_s)
      end
    end
  end

  def leaving_the_database_as_it_is
    before = database
    yield.tap { expect(database).to eq(before) }
  end
end

RSpec.configure { |config| config.include Forms }
