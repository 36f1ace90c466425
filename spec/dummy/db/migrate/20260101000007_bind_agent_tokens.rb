# frozen_string_literal: true

class BindAgentTokens < ActiveRecord::Migration[7.2]
  def change
    # A token ends when the password that it was made under changes.
    add_column :mcp_api_tokens, :password_fingerprint, :string
    up_only { ActiveadminMcp::ApiToken.bind_to_passwords }
  end
end
