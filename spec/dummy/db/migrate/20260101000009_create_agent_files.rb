# frozen_string_literal: true

class CreateAgentFiles < ActiveRecord::Migration[7.2]
  # MySQL's plain text and binary columns hold only 64 KB.
  LONG = 16.megabytes - 1

  def change
    add_column :mcp_plans, :upload_keys, :text, limit: LONG

    create_table :mcp_files do |t|
      t.string :key, null: false, index: { unique: true }
      t.references :user, polymorphic: true, type: :string, index: false
      t.references :token, type: :bigint, index: false
      t.string :owner, null: false
      t.text :place, :details, null: false
      t.bigint :bytes, null: false, default: 0
      t.datetime :created_at, :expires_at, null: false
      t.datetime :started_at, :stored_at
      t.index %i[owner expires_at]
    end

    create_table :mcp_file_chunks do |t|
      t.bigint :file_id, null: false
      t.integer :position, null: false
      t.binary :data, limit: LONG, null: false
      t.index %i[file_id position], unique: true
    end
  end
end
