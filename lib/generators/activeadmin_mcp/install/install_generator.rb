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

      #: () -> void
      def write_initializer
        template("initializer.rb.tt", INITIALIZER) unless exists?(INITIALIZER)
      end

      #: () -> void
      def turn_on_oauth
        return if !options[:oauth] || read(INITIALIZER).match?(/^[^#\n]*\.oauth\s*=\s*true/)

        append_to_file INITIALIZER, "\nActiveadminMcp.config.oauth = true\n"
      end

      #: () -> void
      def mount_engine
        config = ActiveadminMcp.config
        return if config.mount_strategy != :none || mounted?

        route "mount ActiveadminMcp::Engine => #{config.mount_path.inspect}"
      end

      # The names hold neither "mcp" nor "api": a host's acronyms would change the class that Rails expects.
      #: () -> void
      def write_migration
        return if migrated?

        say "The stored tokens stay with the class that 0.2.0 read them as: #{old_user_class}.", :yellow if old_tokens?
        name = old_tokens? ? "upgrade_agent_tokens" : "create_agent_tokens"
        migration_template "#{name}.rb.tt", File.join(db_migrate_path, "#{name}.rb")
      end

      #: () -> void
      def write_later_migrations
        { "create_agent_calls" => columns("mcp_calls").any?, "create_agent_grants" => columns("mcp_credentials").any?,
          "bind_agent_tokens" => token_table.include?("password_fingerprint"),
          "create_agent_plans" => columns("mcp_plans").any?,
          "create_agent_files" => columns("mcp_files").any? }.each do |name, applied|
          next if applied || migration?(name)

          migration_template "#{name}.rb.tt", File.join(db_migrate_path, "#{name}.rb")
        end
      end

      #: () -> void
      def say_what_is_next
        return unless behavior == :invoke

        unless user_class
          say "\nSet config.user_class in #{INITIALIZER}: no model for the admin's users was found.",
              :yellow
        end
        say "\nNext: bin/rails db:migrate, then bin/rails activeadmin_mcp:token AS=<an admin's email>"
      end

      private

      #: () -> bool
      def migrated? = migration?("{create,upgrade}_agent_tokens") || token_table.include?("scopes")

      #: () -> bool
      def old_tokens? = !migrated? && (migration?("create_mcp_api_tokens") || token_table.present?)

      # Its columns' names. An app may have pruned its migrations, and have no database here.
      #: () -> String
      def token_table
        dumps = read("db/schema.rb") + read("db/structure.sql")
        columns(TABLE).keys.join(" ").presence || dumps[/create.table[^\n(]*#{TABLE}\b.*?(?:^\s*end$|;$)/mi].to_s
      end

      #: () -> bool
      def mounted?
        files = Dir.glob("config/routes{,/**/*}.rb", base: destination_root)
        files.any? { |path| read(path).match?(/^[^#\n]*ActiveadminMcp::Engine/) }
      end

      # 0.2.0 stored only an id, so the setting, or its default then, is the one record of whose tokens they are.
      #: () -> String
      def old_user_class = ActiveadminMcp.config.instance_variable_get(:@user_class) || "User"

      #: () -> String
      def old_user_type = old_user_class.safe_constantize.try(:polymorphic_name) || old_user_class

      #: () -> String?
      def user_class
        ActiveadminMcp.config.user_class
      rescue ConfigurationError
        named_user_class || %w[AdminUser User].find { |name| model?(name) }
      end

      # Operator for `current_operator`. Any model may be behind `current_user`.
      #: () -> String?
      def named_user_class
        name = ActiveadminMcp.config.current_user_method.to_s[/\Acurrent_(?!user\z)(\w+)\z/, 1]&.camelize
        name if name && model?(name)
      end

      #: (String) -> boolish
      def model?(name) = name.safe_constantize.try(:<, ActiveRecord::Base)

      # Before the users' table exists, the app's generator settings say what its key will be.
      #: () -> Symbol
      def key_type
        model = user_class&.safe_constantize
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

      #: (String) -> bool
      def migration?(name) = Dir.glob("#{db_migrate_path}/*_#{name}.rb", base: destination_root).any?

      #: (String) -> bool
      def exists?(path) = File.exist?(File.join(destination_root, path))

      #: (String) -> String
      def read(path) = exists?(path) ? File.read(File.join(destination_root, path)) : ""
    end
  end
end
