# frozen_string_literal: true

class CreateAgentGrants < ActiveRecord::Migration[7.2]
  def change
    # A token that has these is an OAuth grant.
    add_column :mcp_api_tokens, :client_id, :string
    add_column :mcp_api_tokens, :audience, :text
    add_column :mcp_api_tokens, :redirect_uri, :text

    create_table :mcp_credentials do |t|
      t.references :grant, type: :bigint, null: false
      t.string :kind, null: false
      t.string :digest, null: false, index: { unique: true }
      t.string :challenge
      t.boolean :read_only, null: false, default: false
      t.datetime :expires_at, null: false
      t.datetime :used_at
    end

    create_table :mcp_clients do |t|
      t.string :identifier, null: false, index: { unique: true }
      t.string :name, null: false
      t.text :redirect_uris, null: false
      t.string :source, null: false
      t.datetime :created_at, null: false, index: true
      t.datetime :expires_at, null: false
    end
  end
end
