# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What a resource lets be read, for its developer. Curated pages vary by user, so they are seen as one.
      class Exposure
        # @rbs @config: untyped
        # @rbs @reader: Reader
        # @rbs @registration: Registration

        #: (Reader, Registration) -> void
        def initialize(reader, registration)
          @reader = reader
          @registration = registration
          @config = registration.config
        end

        # Which of the index, the show page and the CSV export it leaves as ActiveAdmin makes them.
        #: () -> Array[String]
        def stock
          { "index" => stock_page?(:index), "show page" => stock_page?(:show), "CSV export" => stock_export? }
            .select { |_, is_stock| is_stock }.keys
        end

        #: () -> Array[String]
        def secret = @reader.secrets(@registration).withheld

        # What `only:` or a stock page gives, whoever the user is.
        #: () -> Array[String]
        def unlimited = Readable.new(@registration, @reader.secrets(@registration)) { :all }.names

        # What this user's `query` gives, what `show` adds for its first row, and what those two pages
        # draw. Nil if there is no user, or the index is closed to them.
        #: () -> Hash[Symbol, Array[String]]?
        def as_user
          return unless @reader.agent.user

          parent_id = Nesting.new(@reader, @registration).sample_parent_id
          Index.whole(Tour.new(@reader, @registration, parent_id)) do |index|
            shown, drawn = first_row(index, parent_id) || [[], []]
            { query: index.readable.names, show: shown - index.readable.names,
              drawn: @registration.attributes_behind([*@registration.model.primary_key, *index.drawn, *drawn]) }
          end
        rescue Refusal
          nil
        end

        private

        #: (Symbol) -> bool
        def stock_page?(action) = @config.defined_actions.include?(action) && !@registration.curates?(action)

        # A proc may offer it to some user.
        #: () -> bool
        def stock_export?
          links = Pages::CsvExport.links(@registration)
          offered = links.is_a?(Array) ? links.include?(:csv) : links != false
          offered && @config.defined_actions.include?(:index) && Pages::CsvExport.stock?(@registration)
        end

        #: (Index, String?) -> [Array[String], Array[String]]?
        def first_row(index, parent_id)
          id = index.rows.once.first&.to_param or return
          index.stop.tour.if_offered do
            Shown.open(@reader, @registration, id:, parent_id:) { |shown| [shown.readable.names, shown.drawn] }
          end
        end
      end
    end
  end
end
