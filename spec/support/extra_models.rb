# frozen_string_literal: true

# Lets one example add tables and models to the dummy app.
module ExtraModels
  def extra_table(name, **options, &)
    change_schema { |connection| connection.create_table(name, **options, &) }
    undo << -> { change_schema { |connection| connection.drop_table(name) } }
  end

  # The block is the class's body.
  def extra_model(name, parent = ApplicationRecord, table: nil, &body)
    stub_const(name, Class.new(parent)).tap do |model|
      model.table_name = table if table
      model.class_eval(&body) if body
    end
  end

  private

  def change_schema
    ActiveRecord::Base.with_connection do |connection|
      yield connection
      connection.clear_cache!
    end
    ActiveRecord::Base.connection_pool.schema_cache.clear!
  end
end

RSpec.configure { |config| config.include ExtraModels }
