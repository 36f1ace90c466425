# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # What is amiss with the tables and the cache that the safeguards rest on.
    module StorageReport
      UNMIGRATED = "Some of the gem's tables are missing, so writing tools or OAuth cannot work. " \
                   "Run bin/rails generate activeadmin_mcp:install and bin/rails db:migrate."
      SHARED = "Use a cache that all servers share, such as Redis."

      #: () -> Array[String]
      def self.risks = [(UNMIGRATED if unmigrated?), counting].compact

      # Without a database, nothing can be said of it.
      #: () -> bool
      def self.unmigrated?
        models = [Call, IdempotencyKey, Approval, *(Credential if ActiveadminMcp.config.oauth)] #: Array[untyped]
        !models.all?(&:table_exists?)
      rescue ActiveRecord::ActiveRecordError
        false
      end

      #: () -> String?
      def self.counting
        return unless ActiveadminMcp.config.limits.calls_per_minute

        cache = Rails.cache
        counts = Safeguards::CallLimit.count_in_cache("activeadmin_mcp/doctor", 1)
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
