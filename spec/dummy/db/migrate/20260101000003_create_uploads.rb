# frozen_string_literal: true

# The tables of Active Storage and Action Text, from the frameworks' own migrations.
class CreateUploads < ActiveRecord::Migration[7.2]
  def change
    [ActiveStorage::Engine, ActionText::Engine].each do |engine|
      ActiveRecord::MigrationContext.new(engine.root.join("db/migrate").to_s).migrations.each do |migration|
        migration.migrate(:up)
      end
    end
  end
end
