# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # The statements that every writing call makes on `mcp_calls`. Through the model, an action
      # takes 15% more CPU on PostgreSQL.
      module AuditSql
        NAME = "ActiveadminMcp::Call"

        # Gives the row's id.
        #: (Hash[Symbol, untyped]) -> untyped
        def self.insert(columns)
          Record.with_connection do |connection|
            values = columns.values.map { |value| connection.quote(value) }.join(", ")
            connection.insert("INSERT INTO mcp_calls (#{columns.keys.join(", ")}) VALUES (#{values})", NAME, "id")
          end
        end

        #: (untyped, Hash[Symbol, untyped]) -> void
        def self.update(id, columns)
          Record.with_connection do |connection|
            connection.update("UPDATE mcp_calls SET #{pairs(connection, columns).join(", ")} WHERE id = #{id.to_i}",
                              NAME)
          end
        end

        #: (untyped, since: Time) -> Integer
        def self.changed_records(user, since:)
          Record.with_connection do |connection|
            recent = pairs(connection, Record.user_columns(user)).map { |pair| pair.sub(/= NULL\z/, "IS NULL") }
            recent << "created_at >= #{connection.quote(since)}"
            connection.select_value("SELECT SUM(changed_records) FROM mcp_calls WHERE #{recent.join(" AND ")}",
                                    NAME).to_i
          end
        end

        #: (untyped, Hash[Symbol, untyped]) -> Array[String]
        def self.pairs(connection, columns) = columns.map { |name, value| "#{name} = #{connection.quote(value)}" }

        private_class_method :pairs
      end
    end
  end
end
