# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Tool definitions as aligned columns.
    class ToolTable
      # @rbs @rows: Array[Array[String]]

      HEADINGS = ["Tool", "Access", "Arguments (* required)", "Description"].freeze

      #: (Array[Hash[String, untyped]]) -> void
      def initialize(tools)
        @rows = tools.flat_map { |tool| rows(tool) }
      end

      #: () -> String
      def to_s
        return "No tools. Nothing is exposed, or the admin turns this user away; doctor says which." if @rows.empty?

        lines = [HEADINGS, *@rows]
        widths = lines.transpose.map { |column| column.map(&:size).max.to_i }
        layout = widths.map { |width| "%-#{width}s" }.join("  ")
        lines.map { |cells| format(layout, *cells).rstrip }.join("\n")
      end

      private

      # Many arguments go on to further lines.
      #: (Hash[String, untyped]) -> Array[Array[String]]
      def rows(tool)
        schema = tool["inputSchema"]
        arguments = schema["properties"].keys.map { |name| schema["required"]&.include?(name) ? "#{name}*" : name }
        first, *rest = arguments.join(", ").scan(/(\S.{0,49}|\S+)(?: |\z)/).flatten
        access = tool.dig("annotations", "readOnlyHint") ? "read" : "write"
        [[tool["name"], access, first.to_s, tool["description"].squish.truncate(60, separator: " ")],
         *rest.map { |more| ["", "", more, ""] }]
      end
    end
  end
end
