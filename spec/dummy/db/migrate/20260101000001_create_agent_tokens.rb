# frozen_string_literal: true

class CreateAgentTokens < ActiveRecord::Migration[7.2]
  def change
    create_table :mcp_api_tokens do |t|
      t.references :user, polymorphic: true, null: false, type: :bigint
      t.string :name
      t.string :token_digest, null: false, index: { unique: true }
      t.text :scopes, null: false
      t.text :resources
      t.datetime :expires_at
      t.datetime :revoked_at
      t.datetime :last_used_at
      t.timestamps
    end
  end
end
