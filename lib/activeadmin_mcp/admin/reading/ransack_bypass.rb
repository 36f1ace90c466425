# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The app's code sees the agent's `q`, as it would a browser's, but Ransack must not apply it: it
      # would drop some conditions and read others differently. Filters that the app adds do apply.
      class RansackBypass
        # @rbs @model: untyped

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
        end

        # Until the block ends, or calls `release`.
        #: [T] () { () -> T } -> T
        def hold(&) = CURRENT.with(self, &)

        #: () -> void
        def release = CURRENT.value = nil

        #: (untyped, untyped) -> untyped
        def let_through(searched, params)
          given = params.try(:to_unsafe_h) || params
          return params unless given.is_a?(Hash) && searched.all.klass <= @model

          rest = given.reject { |name, value| own[name.to_s] == value }
          @added |= rest.compact_blank.keys.map(&:to_s) - %w[s]
          rest
        end
      end
    end
  end
end
