# frozen_string_literal: true

# The app that is measured. GEM is "ours", "old" or "none"; each process has its own ROOT and database.
ENV["RAILS_ENV"] = "production"
ENV["DATABASE_URL"] = "sqlite3:#{ENV.fetch("ROOT")}/bench.sqlite3?timeout=5000"
GEM = ENV.fetch("GEM", "ours")
RESOURCES = Integer(ENV.fetch("RESOURCES", 10))
# With comments and `destroy`, which the peers do not have.
EVERY_TOOL = ENV["EVERY_TOOL"] == "true"

%w[rails active_record/railtie action_controller/railtie action_view/railtie propshaft devise activeadmin].each { |name| require name }
require "activeadmin_mcp" unless GEM == "none"

module Bench
  class Application < Rails::Application
    config.load_defaults 8.1
    config.root = ENV.fetch("ROOT")
    config.secret_key_base = "for-the-benchmark-only"
    config.eager_load = true
    config.enable_reloading = ENV["RELOADING"] == "true"
    config.log_level = :fatal
    config.active_record.migration_error = false
    paths["config/routes.rb"] = "#{__dir__}/routes.rb"
    paths["config/initializers"] = "#{__dir__}/initializers"
  end
end

Rails.application.initialize!

# Under eager loading, 0.2.0 finds no actions until the admin has been loaded a second time.
if GEM == "old"
  ActiveAdmin.unload!
  Rails.application.reload_routes!
end
