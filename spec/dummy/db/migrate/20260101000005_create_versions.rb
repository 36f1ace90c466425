# frozen_string_literal: true

class CreateVersions < ActiveRecord::Migration[7.2]
  def change
    create_table :versions do |t|
      t.references :item, polymorphic: true, type: :string, null: false
      t.string :event, null: false
      t.string :whodunnit
      t.datetime :created_at
    end
  end
end
