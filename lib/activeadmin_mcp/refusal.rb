# frozen_string_literal: true

module ActiveadminMcp
  # Why a call did not succeed, in words for the agent.
  class Refusal < StandardError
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

      #: (Hash[String, untyped], ?String) -> void
      def initialize(flash, message = "The app's own code keeps this user from this page. See flash.")
        super(:refused, message)
        @flash = flash
      end

      #: () -> Hash[Symbol, untyped]
      def to_h = super.merge(flash: @flash, effects: NO_EFFECTS)
    end

    # The app sends the user to another page first, as for terms that they have not accepted.
    class Redirected < Halted
      # @rbs @location: String

      #: (String, Hash[String, untyped]) -> void
      def initialize(location, flash)
        @location = location
        super(flash, "Nothing was run. #{advice}")
      end

      # Without the address's password and query, since a listing's text is not filtered for secrets.
      #: () -> String
      def advice
        "The admin first sends this user to #{@location[/[^?#]*/]&.sub(%r{//[^/]*@}, "//")}. " \
          "Ask them to open it in their browser and do what it asks, then try again."
      end

      #: () -> Hash[Symbol, untyped]
      def to_h = super.merge(redirect_to: @location)
    end

    attr_reader :code #: String
    attr_reader :details #: Array[String]

    #: () -> Refusal
    def self.turned_away = new(:not_authorized, "The admin does not let this user in. Nothing was run.")

    #: (Array[String]) -> Refusal
    def self.invalid_arguments(details) = new(:invalid_arguments, "Nothing was run. #{details.join(" ")}", details)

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
