# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # One piece of SQL, judged by its own words alone. Its strings and comments may hold a caller's text.
    class Statement
      # @rbs @connection: untyped
      # @rbs @parts: Array[String]?
      # @rbs @sql: String

      COMMENT = %r{--[^\n]*|/\*.*?\*/}m
      NESTED_COMMENT = %r{--[^\n]*|(?<block>/\*(?>[^*/]+|\g<block>|/|\*(?!/))*+\*/)}
      ESCAPED_STRING = /'(?>[^'\\]+|\\.|'')*+'/m
      DOLLAR_STRING = /(?<![\w$])\$(?<tag>[A-Za-z_]\w*|)\$.*?\$\k<tag>\$/m
      # Each database's comments, quoted names and strings.
      QUOTING = {
        postgresql: /(?<comment>#{NESTED_COMMENT})|(?<name>"[^"]*")|\b[Ee]#{ESCAPED_STRING}|'[^']*'|#{DOLLAR_STRING}/,
        mysql: %r{(?<comment>(?:--(?=\s)|\#)[^\n]*|/\*.*?\*/)|(?<name>`[^`]*`|"(?>[^"\\]+|\\.)*+")|#{ESCAPED_STRING}}m,
        sqlite: /(?<comment>#{COMMENT})|(?<name>"[^"]*"|`[^`]*`|\[[^\]]*\])|'[^']*'/
      }.freeze

      TABLE = /(?:[@\w]+\.)*(?<table>[@\w]+)/
      # At the start, or where a WITH can hold it. `FOR UPDATE` and `ON CONFLICT DO UPDATE` are at neither.
      ROW_WRITE = /(?:\A|[()])\s*(?:(?:INSERT|REPLACE|MERGE)(?:\s+\w+){0,2}?\s+INTO|UPDATE|DELETE\s+FROM)\s+#{TABLE}/i
      MODEL_WRITE = /\A(?:INSERT INTO|UPDATE|DELETE FROM) ["`]/
      # A cache that is kept in the database is still only a cache.
      CACHE_TABLE = "solid_cache_entries"

      #: (untyped) -> Symbol
      def self.dialect_of(connection)
        case connection.adapter_name
        when /\APost/ then :postgresql
        when /mysql|trilogy/i then :mysql
        else :sqlite
        end
      end

      #: (String, untyped) -> void
      def initialize(sql, connection)
        @sql = sql.b
        @connection = connection
      end

      #: () -> bool
      def writes?
        return false if @sql.start_with?("SELECT ") && !@sql.include?(";")

        single_write? || parts.any? do |part|
          tables = tables_of(part)
          tables.empty? ? @connection.write_query?(part) : tables.any? { |table| !table.end_with?(CACHE_TABLE) }
        end
      end

      # Whether all that it writes is rows, so that it has done nothing if it changed none.
      #: () -> bool
      def only_rows?
        single_write? || parts.all? { |part| tables_of(part).any? || part.match?(/\A(?:SELECT|WITH)\b/i) }
      end

      # Whether the database's own count, which is that of the last or outermost command, may miss rows.
      #: () -> bool
      def compound? = !single_write? && (several? || parts.any?(/\AWITH\b/i))

      #: () -> bool
      def several? = @sql.include?(";") && parts.size > 1

      #: () -> bool
      def mysql? = dialect == :mysql

      #: () -> bool
      def postgresql? = dialect == :postgresql

      #: () -> bool
      def sqlite? = dialect == :sqlite

      #: () -> bool
      def only_cache? = @sql.include?(CACHE_TABLE) && parts.all? { |part| part.include?(CACHE_TABLE) } && !writes?

      #: () -> String
      def without_comments = @sql.gsub(QUOTING.fetch(dialect)) { |found| Regexp.last_match(:comment) ? " " : found }

      private

      # As Active Record spells one. It need not be taken apart.
      #: () -> bool
      def single_write? = @sql.match?(MODEL_WRITE) && @sql.exclude?(";") && @sql.exclude?(CACHE_TABLE)

      #: (String) -> Array[String]
      def tables_of(part)
        part.match?(/\A(?:\(|(?:INSERT|REPLACE|MERGE|UPDATE|DELETE|WITH)\b)/i) ? part.scan(ROW_WRITE).flatten : []
      end

      # Its commands, with nothing left in a string or a quoted name that could pass for a keyword.
      #: () -> Array[String]
      def parts
        @parts ||= @sql.gsub(QUOTING.fetch(dialect)) do
          name = Regexp.last_match(:name)
          next "@#{name.delete("^A-Za-z0-9_")}" if name

          Regexp.last_match(:comment) ? " " : "''"
        end.split(";").map(&:strip).compact_blank
      end

      #: () -> Symbol
      def dialect = Statement.dialect_of(@connection)
    end
  end
end
