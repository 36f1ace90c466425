# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # What a browser asks of the value in one typed control, by its type and its attributes.
      class Constraints
        # @rbs @input: Input
        # @rbs @quoting: bool
        # @rbs @type: String

        NOT_TEXT = %w[number range date month week time datetime-local color].freeze
        RANGE = { "min" => "0", "max" => "100" }.freeze
        # For the types that no field has a family for.
        EXAMPLES = { "month" => "2030-12", "week" => "2030-W52" }.freeze
        URL = %r{\A(?:https?://[^\s/]|(?!https?:)[a-z][a-z\d+.-]*:)}i

        # Without `quoting`, its pattern and its drawn value are not told.
        #: (Input, quoting: bool) -> void
        def initialize(input, quoting:)
          @input = input
          @quoting = quoting
          @type = input.type
        end

        # Of a value that is not empty. A browser counts the characters only of what was `typed`.
        #: (String, typed: bool) -> String?
        def problem(text, typed:)
          return out_of_range(text) || off_step(text) if NOT_TEXT.include?(@type) || @input.family != :text

          (too_short(text) if typed) || (misspelled(text) unless @type == "textarea")
        end

        private

        #: (String) -> String?
        def setting(name) = @input.setting(name).presence || (RANGE[name] if @type == "range")

        #: (String) -> String?
        def out_of_range(text)
          return "must be written as #{EXAMPLES[@type]} is." if EXAMPLES.key?(@type) && !Steps.position(@type, text)

          least, most = %w[min max].map { |name| setting(name) }
          return "must be #{least} or more." if least && before?(text, least)

          "must be #{most} or less." if most && before?(most, text)
        end

        # Dates and times are in ISO 8601, with or without seconds.
        #: (untyped, untyped) -> bool
        def before?(one, other)
          return one.to_d < other.to_d if @input.family == :number

          one.first(other.size) < other.first(one.size)
        end

        #: (String) -> String?
        def off_step(text)
          steps = Steps.of(@input) or return
          return if steps.include?(text)

          "must be in steps of #{[steps, ("from #{steps.start}" if @quoting && steps.start)].compact.join(" ")}."
        end

        # A browser counts UTF-16's units.
        #: (String) -> String?
        def too_short(text)
          least = setting("minlength").to_i
          "must have at least #{least} characters." if text.gsub("\r\n", "\n").encode("UTF-16LE").bytesize / 2 < least
        end

        #: (String) -> String?
        def misspelled(text)
          parts = @type == "email" && @input.setting("multiple") ? text.split(",", -1).map(&:strip) : [text]
          return "must be an email address." if @type == "email" && !parts.all?(URI::MailTo::EMAIL_REGEXP)
          return "must be a URL, with its scheme." if @type == "url" && !URL.match?(text)

          @input.setting("pattern")&.then { |pattern| unmatched(pattern, parts) }
        end

        #: (String, Array[String]) -> String?
        def unmatched(pattern, parts)
          case Core.match_pattern(pattern, parts)
          when nil then "has a pattern in the form that cannot be checked."
          when false then @quoting ? "must match the pattern #{pattern}." : "does not have the format asked for."
          end
        end
      end
    end
  end
end
