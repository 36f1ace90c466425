# frozen_string_literal: true

require "json"
require "rails"
require "activeadmin"

require_relative "activeadmin_mcp/version"
require_relative "activeadmin_mcp/core"
require_relative "activeadmin_mcp/standard_output"

# Serves a Rails app's ActiveAdmin over the Model Context Protocol.
module ActiveadminMcp
  class ConfigurationError < StandardError; end

  #: () -> Configuration
  def self.config
    @config ||= Configuration.new
  end

  #: () { (Configuration) -> void } -> void
  def self.configure
    yield config
  end

  # Ruby's autoload, because Zeitwerk would apply the host's acronyms ("API", "MCP") to these names.
  autoload :ApiToken, "models/activeadmin_mcp/api_token"
  autoload :Call, "models/activeadmin_mcp/call"
  autoload :Configuration, "activeadmin_mcp/configuration"
  autoload :TestHelper, "activeadmin_mcp/test_helper"

  autoload :Access, "activeadmin_mcp/access"
  autoload :Admin, "activeadmin_mcp/admin"
  autoload :Approval, "models/activeadmin_mcp/approval"
  autoload :Catalog, "activeadmin_mcp/catalog"
  autoload :Cipher, "activeadmin_mcp/cipher"
  autoload :Client, "models/activeadmin_mcp/client"
  autoload :Credential, "models/activeadmin_mcp/credential"
  autoload :Deadline, "activeadmin_mcp/deadline"
  autoload :Effects, "activeadmin_mcp/effects"
  autoload :Endpoint, "activeadmin_mcp/endpoint"
  autoload :Fault, "activeadmin_mcp/fault"
  autoload :IdempotencyKey, "models/activeadmin_mcp/idempotency_key"
  autoload :Oauth, "activeadmin_mcp/oauth"
  autoload :Record, "models/activeadmin_mcp/record"
  autoload :Records, "activeadmin_mcp/records"
  autoload :Refusal, "activeadmin_mcp/refusal"
  autoload :Safeguards, "activeadmin_mcp/safeguards"
  autoload :Secrets, "activeadmin_mcp/secrets"
  autoload :Server, "activeadmin_mcp/server"
  autoload :Signature, "activeadmin_mcp/signature"
  autoload :Tasks, "activeadmin_mcp/tasks"
  autoload :Tools, "activeadmin_mcp/tools"
  autoload :Ui, "activeadmin_mcp/ui"

  private_constant :Access, :Admin, :Approval, :Catalog, :Cipher, :Client, :Core, :Credential, :Deadline, :Effects,
                   :Endpoint, :Fault, :IdempotencyKey, :Native, :Oauth, :Record, :Records, :Refusal, :Safeguards,
                   :Secrets, :Server, :Signature, :StandardOutput, :Tasks, :Tools, :Ui

  StandardOutput.reserve_for_tasks
end

require_relative "activeadmin_mcp/engine"
