# frozen_string_literal: true

require "rails/generators"
require "rails/generators/active_record/migration"

module ActiveadminMcp
  module Generators
    # Adds the initializer, the migrations and the route, or whichever of them is missing.
    class InstallGenerator < Rails::Generators::Base
      include ActiveRecord::Generators::Migration

      INITIALIZER = "config/initializers/activeadmin_mcp.rb"
      TABLE = "mcp_api_tokens"
      private_constant :INITIALIZER, :TABLE

      namespace "activeadmin_mcp:install"
      desc "Sets up the MCP endpoint: an initializer, migrations and a route."
      source_root File.expand_path("templates", __dir__.to_s)

      class_option :oauth, type: :boolean, default: false, desc: "Set config.oauth = true"
      class_option :auth, type: :string, enum: %w[token devise_token],
                          desc: "Accepted from 0.2.0; tokens are the default"
      class_option :admin_path, type: :string, desc: "Accepted from 0.2.0; no page is generated"

      #: () -> void
      def write_initializer
        return template("initializer.rb.tt", INITIALIZER) unless exists?(INITIALIZER)
        return unless upgrading?

        # Those were 0.2.0's defaults, and its tokens and clients depend on them.
        add_setting("user_class", user_class.inspect)
        add_setting("mount_strategy", ":prepend")
      end

      #: () -> void
      def turn_on_oauth
        add_setting("oauth", "true") if options[:oauth]
      end

      #: () -> void
      def mount_engine
        config = ActiveadminMcp.config
        return if upgrading? || config.mount_strategy != :none
        return if read("config/routes.rb").match?(/^[^#\n]*ActiveadminMcp::Engine/)

        route "mount ActiveadminMcp::Engine => #{config.mount_path.inspect}"
      end

      # The names hold neither "mcp" nor "api": a host's acronyms would change the class that Rails expects.
      #: () -> void
      def write_migration
        return if migrated?

        name = upgrading? ? "upgrade_agent_tokens" : "create_agent_tokens"
        migration_template "#{name}.rb.tt", File.join(db_migrate_path, "#{name}.rb")
      end

      #: () -> void
      def write_later_migrations
        { "create_agent_calls" => "mcp_calls", "create_agent_grants" => "mcp_credentials" }.each do |name, table|
          next if migration?(name) || columns(table).any?

          migration_template "#{name}.rb.tt", File.join(db_migrate_path, "#{name}.rb")
        end
      end

      #: () -> void
      def say_what_is_next
        return unless behavior == :invoke

        say "\nNext: bin/rails db:migrate, then bin/rails activeadmin_mcp:token AS=<an admin's email>"
      end

      private

      #: () -> bool
      def migrated? = migration?("{create,upgrade}_agent_tokens") || columns(TABLE).key?("scopes")

      #: () -> bool
      def upgrading? = !migrated? && (migration?("create_mcp_api_tokens") || columns(TABLE).any?)

      #: () -> String
      def user_class
        return "User" if upgrading? && !sets?("user_class") && "User".safe_constantize

        ActiveadminMcp.config.user_class
      rescue ConfigurationError
        %w[AdminUser User].find(&:safe_constantize) || "AdminUser"
      end

      #: () -> String
      def user_type = user_class.safe_constantize.try(:polymorphic_name) || user_class

      # Before the users' table exists, the app's generator settings say what its key will be.
      #: () -> Symbol
      def key_type
        model = user_class.safe_constantize
        existing = model ? columns(model.table_name) : {} #: Hash[String, untyped]
        planned = Rails.configuration.generators.options.dig(:active_record, :primary_key_type)
        return planned || :bigint if existing.empty?

        reference_type(existing[model.primary_key])
      end

      #: () -> Symbol
      def token_key_type = columns(TABLE)["id"]&.then { |key| reference_type(key) } || :bigint

      #: (untyped) -> Symbol
      def reference_type(key) = { integer: :bigint, uuid: :uuid }.fetch(key&.type, :string)

      #: (String) -> Hash[String, untyped]
      def columns(table)
        ActiveRecord::Base.with_connection do |connection|
          connection.table_exists?(table) ? connection.columns(table).index_by(&:name) : {}
        end
      rescue ActiveRecord::NoDatabaseError, ActiveRecord::ConnectionNotEstablished
        {}
      end

      #: (String, String) -> void
      def add_setting(name, value)
        return if sets?(name, (value if name == "oauth"))

        append_to_file INITIALIZER, "\nActiveadminMcp.config.#{name} = #{value}\n"
      end

      #: (String, ?String?) -> bool
      def sets?(name, value = nil) = read(INITIALIZER).match?(/^[^#\n]*\.#{name}\s*=\s*#{value}/)

      #: (String) -> bool
      def migration?(name) = Dir.glob("#{db_migrate_path}/*_#{name}.rb", base: destination_root).any?

      #: (String) -> bool
      def exists?(path) = File.exist?(File.join(destination_root, path))

      #: (String) -> String
      def read(path) = exists?(path) ? File.read(File.join(destination_root, path)) : ""
    end
  end
end
