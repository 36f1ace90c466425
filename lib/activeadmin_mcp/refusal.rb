# frozen_string_literal: true

module ActiveadminMcp
  # Why a call did not succeed, in words for the agent.
  class Refusal < StandardError
    MOST_DETAILS = 25
    NO_EFFECTS = { writes: 0, rows: 0, records: [], jobs: [], mails: 0 }.freeze

    # The tool is one that this caller must not learn of. Its message is for the app's log alone.
    class UnknownTool < StandardError
      #: (?String) -> void
      def initialize(message = "") = super
    end

    # The same reply whether or not a controller got as far as looking, which would tell what exists.
    class NotFound < Refusal
      #: (String, Array[String]) -> void
      def initialize(message, details)
        super(:not_found, message, details)
      end

      #: () -> Hash[Symbol, untyped]
      def to_h = super.merge(flash: {}, effects: NO_EFFECTS)
    end

    # The app's own code kept the user from a page, and may have said why.
    class Halted < Refusal
      # @rbs @flash: Hash[String, untyped]
      # @rbs @location: String?

      #: (Hash[String, untyped], String?) -> void
      def initialize(flash, location)
        @flash = flash
        @location = location
        super(:refused, wording)
      end

      #: () -> Hash[Symbol, untyped]
      def to_h = super.merge({ flash: @flash, effects: NO_EFFECTS, redirect_to: @location }.compact)

      private

      #: () -> String
      def wording
        clues = [("flash" if @flash.any?), ("redirect_to" if @location)].compact
        "The app's own code keeps this user from this page.#{" See #{clues.join(" and ")}." if clues.any?}"
      end
    end

    # The app sends the user to another page first, as for terms that they have not accepted.
    class Redirected < Halted
      # Without the address's password and query, since a listing's text is not filtered for secrets.
      #: () -> String
      def advice
        "The admin first sends this user to #{@location.to_s[/[^?#]*/]&.sub(%r{//[^/]*@}, "//")}. " \
          "Ask them to open it in their browser and do what it asks, then try again."
      end

      private

      #: () -> String
      def wording = "Nothing was run. #{advice}"
    end

    attr_reader :code #: String
    attr_reader :details #: Array[String]

    #: () -> Refusal
    def self.turned_away = new(:not_authorized, "The admin does not let this user in. Nothing was run.")

    #: () -> Refusal
    def self.not_run = new(:refused, "The app's around_call did not run the call.")

    #: (Array[String]) -> Refusal
    def self.invalid_arguments(details) = of_arguments(:invalid_arguments, details)

    #: (Symbol | String, Array[String]) -> Refusal
    def self.of_arguments(code, details) = new(code, "Nothing was run. #{details.join(" ")}", details)

    #: (Symbol | String, String, ?Array[String]) -> void
    def initialize(code, message, details = [])
      super(message)
      @code = code.to_s
      @details = details
    end

    #: () -> Hash[Symbol, untyped]
    def to_h = { error: message, code:, details: }
  end
end
