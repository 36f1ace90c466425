# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What a resource lets one user read, for its developer. It opens the pages that `query` and `show` do.
      class Exposure
        # @rbs @reader: Reader
        # @rbs @registration: Registration

        #: (Reader, Registration) -> void
        def initialize(reader, registration)
          @reader = reader
          @registration = registration
        end

        # What `query` gives, what `show` adds for its first row, and what only the stock CSV export has. Nil if there
        # is no user, or the index is closed to them.
        #: () -> Hash[Symbol, untyped]?
        def as_user
          return unless @reader.agent.user

          parent_id = Nesting.new(@reader, @registration).sample_parent_id
          Index.whole(Tour.new(@reader, @registration, parent_id)) do |index|
            query = index.readable.names
            show = first_row(index, parent_id).to_a - query
            { query:, show:, everything: index.readable.everything?, renders: index.renders?,
              lost: lost(index) - query - show }
          end
        rescue Refusal
          nil
        end

        # The most that any page could give.
        #: () -> Array[String]
        def at_most = Readable.new(@registration, @reader.secrets(@registration)) { :all }.names

        private

        #: (Index) -> Array[String]
        def lost(index) = index.stock_export_only? ? at_most : []

        #: (Index, String?) -> Array[String]?
        def first_row(index, parent_id)
          id = index.rows.once.first&.to_param or return
          index.stop.tour.if_offered do
            Shown.open(@reader, @registration, id:, parent_id:) { |shown| shown.readable.names }
          end
        end
      end
    end
  end
end
