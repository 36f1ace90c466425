# frozen_string_literal: true

class CreateAgentCalls < ActiveRecord::Migration[7.2]
  # MySQL's plain text column holds only 64 KB.
  LONG = 16.megabytes - 1

  def change
    create_table :mcp_calls do |t|
      t.references :user, polymorphic: true, type: :bigint, index: false
      t.references :token, type: :bigint
      t.string :tool, null: false
      t.text :arguments, limit: LONG, null: false
      t.string :outcome
      t.text :effects, limit: LONG
      t.bigint :changed_records, null: false, default: 0
      t.boolean :dry_run, null: false, default: false
      t.boolean :replayed, null: false, default: false
      t.float :duration
      t.datetime :created_at, null: false
      t.index %i[user_type user_id created_at changed_records], name: "index_mcp_calls_on_user"
    end

    create_table :mcp_idempotency_keys do |t|
      t.string :key_digest, null: false, index: { unique: true }
      t.string :call_digest, null: false
      t.text :result, limit: LONG
      t.boolean :closed_itself_out
      t.datetime :expires_at, null: false
    end

    create_table :mcp_approvals do |t|
      t.references :user, polymorphic: true, type: :string
      t.references :token, type: :bigint, index: false
      t.string :fingerprint, index: { unique: true }
      t.string :version, null: false
      t.string :state, null: false, default: "pending"
      t.integer :answers, null: false, default: 0
      t.string :tool, null: false
      t.text :description, null: false
      t.text :records, limit: LONG, null: false
      t.text :arguments, limit: LONG, null: false
      t.datetime :created_at, null: false
      t.datetime :expires_at, null: false
    end
  end
end
