# frozen_string_literal: true

module Parity
  # Every row of every table but the gem's own, as the database gives it, and where each table's ids stand.
  class Snapshot
    attr_reader :tables

    def initialize
      names = connection.tables.grep_v(/\A(mcp_|schema_migrations|ar_internal_metadata)/)
      @tables = names.index_with { |name| connection.select_all("SELECT * FROM #{quoted(name)}").to_a.sort_by(&:to_s) }
      @sequences = read_sequences
    end

    # By id. A row without one, such as a link, is its own key.
    def rows(table) = tables.fetch(table).index_by { |row| row.fetch("id", row) }

    def differences(later)
      tables.filter_map do |name, rows|
        before, after = [rows, later.tables[name]].permutation.map { |one, other| (one - other).map(&:compact) }
        "#{name} had #{before}, and has #{after}" unless before == after
      end
    end

    def restore(from:)
      connection.disable_referential_integrity do
        tables.each { |name, rows| refill(name, rows) unless rows == from.tables[name] }
      end
      from.sequences.each { |name, value| rewind(name, sequences[name]) unless value == sequences[name] }
    end

    protected

    attr_reader :sequences

    private

    def connection = ActiveRecord::Base.lease_connection

    def quoted(name) = connection.quote_table_name(name)

    def refill(table, rows)
      connection.execute("DELETE FROM #{quoted(table)}")
      rows.each do |row|
        values = row.values.map { |value| connection.quote(value) }
        connection.execute("INSERT INTO #{quoted(table)} (#{row.keys.map { quoted(_1) }.join(", ")}) VALUES (#{values.join(", ")})")
      end
    end

    def read_sequences
      connection.select_rows(
        case connection.adapter_name
        when "SQLite" then "SELECT name, seq FROM main.sqlite_sequence"
        when "PostgreSQL" then "SELECT sequencename, last_value FROM pg_sequences"
        else "SELECT table_name, auto_increment FROM information_schema.tables WHERE table_schema = DATABASE()"
        end
      ).to_h
    end

    def rewind(name, value)
      connection.execute(
        case connection.adapter_name
        when "SQLite" then "UPDATE main.sqlite_sequence SET seq = #{value || 0} WHERE name = #{connection.quote(name)}"
        when "PostgreSQL" then "SELECT setval(#{connection.quote(name)}, #{value || 1}, #{!value.nil?})"
        else "ALTER TABLE #{quoted(name)} AUTO_INCREMENT = #{value}"
        end
      )
    end
  end
end
