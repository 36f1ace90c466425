# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # What is amiss with the tables and the cache that the safeguards rest on.
    module StorageReport
      UNMIGRATED = "Some of the gem's tables or columns are missing, so tokens, writing tools or OAuth cannot work. " \
                   "Run bin/rails generate activeadmin_mcp:install and bin/rails db:migrate."
      SHARED = "Use a cache that all servers share, such as Redis."

      # Without a database, nothing can be said of it.
      #: () -> Array[String]
      def self.mistakes
        models = [Call, IdempotencyKey, Approval, Plan, StoredFile, FileChunk] #: Array[untyped]
        models << Credential if ActiveadminMcp.config.oauth
        tokens? && models.all?(&:table_exists?) ? [] : [UNMIGRATED]
      rescue ActiveRecord::ActiveRecordError
        []
      end

      #: () -> Array[String]
      def self.risks = [pending_migrations, counting].compact

      #: () -> bool
      def self.tokens? = ApiToken.table_exists? && ApiToken.column_names.include?("password_fingerprint")

      #: () -> String?
      def self.pending_migrations
        paths = Record.connection_db_config.migrations_paths || Rails.application.paths["db/migrate"].to_a
        versions = ActiveRecord::MigrationContext.new(paths).pending_migration_versions
        "The app has pending migrations (#{versions.join(", ")}). Run bin/rails db:migrate." if versions.any?
      rescue ActiveRecord::ActiveRecordError
        "The database cannot be reached, so its tables were not checked. See config/database.yml."
      end

      #: () -> String?
      def self.counting
        return unless ActiveadminMcp.config.limits.calls_per_minute

        cache = Rails.cache
        counts = Calls::Safeguards::CallLimit.count_in_cache("activeadmin_mcp/doctor", 1)
        store = "Rails.cache (#{cache.class.name.demodulize})"
        if cache.is_a?(ActiveSupport::Cache::MemoryStore) || !counts
          "#{store} is not a working shared cache, so calls_per_minute is counted per process. #{SHARED}"
        elsif cache.is_a?(ActiveSupport::Cache::FileStore)
          "#{store} is local, so calls_per_minute is counted per machine. With several: #{SHARED.downcase_first}"
        end
      end
    end
  end
end
