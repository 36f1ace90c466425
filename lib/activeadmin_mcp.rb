# frozen_string_literal: true

require "json"
require "rails"
require "activeadmin"
require "zeitwerk"

require_relative "activeadmin_mcp/version"
require_relative "activeadmin_mcp/core"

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

  # A loader of its own has its own inflector, so the host's acronyms ("API", "MCP") do not change these names.
  Zeitwerk::Loader.new.tap do |loader|
    root = "#{__dir__}/activeadmin_mcp"
    loader.push_dir(root, namespace: self)
    loader.collapse("#{root}/models", "#{root}/admin/{registry,visit}")
    loader.ignore("#{root}/{core,engine,routes,version}.rb")
    loader.do_not_eager_load("#{root}/tasks", "#{root}/tasks.rb", "#{root}/test_helper.rb")
    loader.setup
  end

  private_constant(*(constants - %i[ApiToken Call Configuration ConfigurationError TestHelper VERSION]))

  StandardOutput.reserve_for_tasks
end

require_relative "activeadmin_mcp/engine"
