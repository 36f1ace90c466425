# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Tool definitions as aligned columns.
    class ToolTable
      # @rbs @rows: Array[Array[String]]

      HEADINGS = ["Tool", "Access", "Arguments (* required)", "Description"].freeze

      #: (Array[Hash[String, untyped]]) -> void
      def initialize(tools)
        @rows = tools.map { |tool| row(tool) }
      end

      #: () -> String
      def to_s
        return "No tools. Expose an action with mcp: { description: \"…\" }." if @rows.empty?

        lines = [HEADINGS, *@rows]
        widths = lines.transpose.map { |column| column.map(&:size).max.to_i }
        layout = widths.map { |width| "%-#{width}s" }.join("  ")
        lines.map { |cells| format(layout, *cells).rstrip }.join("\n")
      end

      private

      #: (Hash[String, untyped]) -> Array[String]
      def row(tool)
        schema = tool["inputSchema"]
        arguments = schema["properties"].keys.map { |name| schema["required"]&.include?(name) ? "#{name}*" : name }
        [tool["name"], tool.dig("annotations", "readOnlyHint") ? "read" : "write", arguments.join(", "),
         tool["description"].squish.truncate(80)]
      end
    end
  end
end
