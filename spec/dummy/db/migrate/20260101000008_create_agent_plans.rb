# frozen_string_literal: true

class CreateAgentPlans < ActiveRecord::Migration[7.2]
  # MySQL's plain text column holds only 64 KB.
  LONG = 16.megabytes - 1

  def change
    add_column :mcp_api_tokens, :prefix, :string
    # An earlier migration reads the tokens, and seeds may make one in the same process.
    ActiveadminMcp::ApiToken.reset_column_information
    add_column :mcp_approvals, :call_id, :bigint
    add_column :mcp_approvals, :plan_id, :bigint

    add_column :mcp_calls, :place, :text
    add_column :mcp_calls, :resource, :string
    add_column :mcp_calls, :remark, :string
    add_column :mcp_calls, :history, :text, limit: LONG
    add_column :mcp_calls, :record_marks, :text, limit: LONG
    add_column :mcp_calls, :plan_id, :bigint
    add_column :mcp_calls, :plan_item, :integer
    add_index :mcp_calls, :plan_id

    create_table :mcp_plans do |t|
      t.references :user, polymorphic: true, type: :string
      t.references :token, type: :bigint, index: false
      t.string :owner, null: false
      t.text :place, null: false
      t.string :tool
      t.integer :items_count, null: false, default: 0
      t.string :confirm
      t.text :summary, limit: LONG
      t.text :not_undone
      t.string :stop_reason
      t.integer :stopped_at_item, null: false, default: 0
      t.datetime :created_at, :expires_at, null: false
      t.datetime :checked_at, :started_at, :finished_at
    end

    create_table :mcp_plan_items do |t|
      t.bigint :plan_id, null: false
      t.integer :position, null: false
      t.string :tool, null: false
      t.string :state, null: false, default: "unchecked"
      t.string :digest
      t.string :confirm
      t.text :arguments, :details, :problem, limit: LONG
      t.bigint :call_id
      t.bigint :undoes_id, index: true
      t.datetime :started_at
      t.index %i[plan_id position], unique: true
      t.index %i[plan_id state position]
    end
  end
end
