# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # What a check has compared, and each difference by its cause.
      class Findings
        # @rbs @counts: Hash[[String, Symbol], untyped]
        # @rbs @found: Hash[Symbol, Array[[String, String, String?]]]

        WRONG = %i[crash wrong].freeze
        HEADINGS = {
          crash: "A tool failed where the page works.",
          wrong: "A tool's result is not the page's.",
          secret: "These reach a secret or a hidden attribute. If it is none, reveal it:",
          only: "These reach a column that only: leaves out. To allow them, add it:",
          reader: "These compare a column whose overridden reader may mask it. No declaration opens them.",
          unreachable: "These reach a resource that has mcp false.",
          default_filter: "These are default filters, which nobody chose. To allow them, declare them:",
          text: "These come only as text, under display. For their values, reveal them:",
          form: "These fields of a form cannot be written.",
          refused: "These are refused, for the reason given.",
          page: "These pages raise or are closed in the browser too, so nothing was compared."
        }.freeze
        KINDS = %i[tabs filters headers records fields].freeze

        #: () -> void
        def initialize
          @counts = {}
          @found = {}
        end

        #: (String, Symbol, works: bool) -> void
        def count(resource, kind, works:)
          good, all = @counts.fetch([resource, kind], [0, 0])
          @counts[[resource, kind]] = [good + (works ? 1 : 0), all + 1]
        end

        # `cure` is a line for the resource's registration.
        #: (String, Symbol, String, ?String?) -> void
        def add(resource, cause, what, cure = nil) = (@found[cause] ||= []) << [resource, what, cure]

        #: () -> bool
        def right? = !@found.keys.intersect?(WRONG)

        # Of one resource, or of all.
        #: (?String?) -> String
        def summary(resource = nil)
          parts = KINDS.filter_map do |kind|
            own = @counts.select { |(name, counted), _| counted == kind && [nil, name].include?(resource) }.values
            "#{kind} #{own.sum(&:first)}/#{own.sum(&:last)}" if own.any?
          end
          wrong = @found.values_at(*WRONG).compact.flatten(1).count { |name, *| [nil, name].include?(resource) }
          [*parts, ("#{wrong} WRONG" if wrong.positive?)].compact.join(", ").presence || "nothing to compare"
        end

        #: () -> String
        def to_s
          sections = HEADINGS.filter_map do |cause, heading|
            section(heading, @found.fetch(cause)) if @found.key?(cause)
          end
          verdict = right? ? "No result is wrong." : "Some results are wrong."
          ["", *sections, "As in the browser: #{summary}. #{verdict}"].join("\n\n").delete_prefix("\n")
        end

        private

        # Those of one option are joined into one line.
        #: (Array[String]) -> Array[String]
        def cures(lines)
          single = lines.flat_map { |line| line.split("; ") }.uniq
          single.group_by { |line| line[/\Amcp \w+: %i\[/] || line }.map do |start, same|
            start.end_with?("[") ? "#{start}#{same.map { |line| line.delete_prefix(start).chop }.join(" ")}]" : start
          end
        end

        #: (String, Array[[String, String, String?]]) -> String
        def section(heading, found)
          lines = found.uniq.group_by(&:first).flat_map do |resource, own|
            ["  # #{resource}", *own.map do |_, what, _|
              "  #   #{what}"
            end, *cures(own.filter_map(&:last).uniq).map do |cure|
                   "  #{cure}"
                 end]
          end
          [heading, *lines].join("\n")
        end
      end
    end
  end
end
