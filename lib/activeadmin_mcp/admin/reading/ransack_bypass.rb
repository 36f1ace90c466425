# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The app's code sees the agent's `q`, as it would a browser's, but Ransack must not apply it: it
      # would drop some conditions and read others differently. Filters that the app adds do apply.
      class RansackBypass
        # @rbs @model: untyped
        # @rbs @scopes: Array[Filters::ScopeCall]
        # @rbs @seen: Hash[String, untyped]?

        CURRENT = LocalState.new(:held_filters)

        # Prepended to Ransack::Search, since an app may call Ransack itself.
        module Search
          #: (untyped, ?untyped, ?untyped) -> void
          def initialize(object, params = {}, options = {})
            held = CURRENT.value
            held&.own?(object) ? held.scoping(object) { super(object, held.let_through(params), options) } : super
          end
        end

        attr_reader :own #: Hash[String, untyped]
        # The names of the filters that the app's own code put on the page.
        attr_reader :added #: Array[String]

        # The `scopes` have been checked, and are applied where the page's Ransack would.
        #: (untyped, Hash[String, untyped], Array[Filters::ScopeCall]) -> void
        def initialize(model, own, scopes)
          @scopes = scopes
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

        #: (String) -> bool
        def changed?(name) = removed.include?(name) || rewritten.include?(name)

        #: (untyped) -> boolish
        def own?(searched) = searched.all.klass <= @model

        # Whether the page's rows go through Ransack at all.
        #: () -> bool
        def reached? = !@seen.nil?

        # Ransack takes its rows from the model's current scope.
        #: [T] (untyped) { () -> T } -> T
        def scoping(searched, &)
          return yield if @scopes.empty?

          CURRENT.with(nil) { @scopes.reduce(searched.all) { |narrowed, call| call.apply(narrowed) } }.scoping(&)
        end

        #: (untyped) -> untyped
        def let_through(params)
          given = params.try(:to_unsafe_h) || params
          return params unless given.is_a?(Hash)

          @seen = @seen.to_h.merge(given.stringify_keys)
          rest = given.reject { |name, value| own[name.to_s] == value }
          @added |= rest.compact_blank.keys.map(&:to_s) - %w[s]
          # From Ransack 6, parameters that the app has permitted need no allowlist.
          params.try(:permitted?) ? ActionController::Parameters.new(rest).permit! : rest
        end
      end
    end
  end
end
