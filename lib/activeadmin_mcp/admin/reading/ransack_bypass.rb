# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The app's code sees the agent's `q`, as it would a browser's, but Ransack must not apply it: it
      # would drop some conditions and read others differently. Filters that the app adds do apply.
      class RansackBypass
        # @rbs @model: untyped
        # @rbs @seen: Hash[String, untyped]?

        CURRENT = LocalState.new(:held_filters)

        # Prepended to Ransack::Search, since an app may call Ransack itself.
        module Search
          #: (untyped, ?untyped, ?untyped) -> void
          def initialize(object, params = {}, options = {})
            held = CURRENT.value
            super(object, held ? held.let_through(object, params) : params, options)
          end
        end

        attr_reader :own #: Hash[String, untyped]
        # The names of the filters that the app's own code put on the page.
        attr_reader :added #: Array[String]

        #: (untyped, Hash[String, untyped]) -> void
        def initialize(model, own)
          @model = model
          @own = own
          @added = []
          @seen = nil
        end

        # Until the block ends, or calls `release`.
        #: [T] () { () -> T } -> T
        def hold(&) = CURRENT.with(self, &)

        #: () -> void
        def release = CURRENT.value = nil

        # The caller's filters that the app's own code took out before Ransack ran.
        #: () -> Array[String]
        def removed = @seen&.then { |seen| own.keys - seen.keys } || []

        # Those whose values it replaced, and that Ransack has applied as it left them.
        #: () -> Array[String]
        def rewritten = own.keys & added

        #: (untyped, untyped) -> untyped
        def let_through(searched, params)
          given = params.try(:to_unsafe_h) || params
          return params unless given.is_a?(Hash) && searched.all.klass <= @model

          @seen = @seen.to_h.merge(given.stringify_keys)
          rest = given.reject { |name, value| own[name.to_s] == value }
          @added |= rest.compact_blank.keys.map(&:to_s) - %w[s]
          rest
        end
      end
    end
  end
end
