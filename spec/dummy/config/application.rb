# frozen_string_literal: true

require_relative "boot"

require "rails"
require "active_job/railtie"
require "active_record/railtie"
require "action_controller/railtie"
require "action_mailer/railtie"
require "action_text/engine"
require "action_view/railtie"
require "active_storage/engine"

Bundler.require

module Dummy
  # A volunteer back office: the app that the specs run against, and the demo.
  class Application < Rails::Application
    config.load_defaults Rails::VERSION::STRING.to_f
    config.root = File.expand_path("..", __dir__)
    config.secret_key_base = "for-the-dummy-app-only"
    config.eager_load = Rails.env.production?
    config.enable_reloading = Rails.env.development?
    config.cache_store = :redis_cache_store, { url: ENV["DUMMY_REDIS_URL"] } if ENV["DUMMY_REDIS_URL"]
    config.log_level = :info if Rails.env.test?
    config.filter_parameters += %i[password]

    config.action_controller.allow_forgery_protection = true
    config.action_mailer.delivery_method = :test
    config.active_job.queue_adapter = Rails.env.test? ? :test : :async
    config.active_record.dump_schema_after_migration = false
    config.active_record.encryption.primary_key = "for-the-dummy-app-only"
    config.active_record.encryption.key_derivation_salt = "for-the-dummy-app-only"

    config.active_storage.service = :disk
    config.active_storage.service_configurations = { disk: { service: "Disk", root: root.join("tmp/storage") } }
    config.active_storage.variant_processor = :mini_magick

    config.assets.paths << root.join("assets/active_admin_#{ActiveAdmin::VERSION.to_i}").to_s
    config.assets.compile = true
    config.assets.css_compressor = nil
    config.sass.quiet_deps = true if config.respond_to?(:sass)
  end
end
