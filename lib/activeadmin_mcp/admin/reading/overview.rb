# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # What this user can read of a resource, without reading any of it.
      class Overview
        # @rbs @index: Index?
        # @rbs @show: Pages::ShowProspect

        attr_reader :stop #: Stop
        attr_reader :readable #: Readable

        # Raises what keeps this user from both its index and its show page.
        #: [T] (Reader, Registration, ?String?) { (Overview) -> T } -> T
        def self.open(reader, registration, parent_id = nil, &block)
          sample = Nesting.new(reader, registration).sample_parent_id unless parent_id
          tour = Tour.new(reader, registration, sample)
          (sample && tour.if_offered { at(tour, &block) }) || at(Tour.new(reader, registration, parent_id), &block)
        end

        #: [T] (Tour) { (Overview) -> T } -> T
        def self.at(tour)
          Index.open(tour) { |index| yield new(index.stop, index.show, index) }
        rescue Refusal => e
          show = Pages::ShowProspect.new(tour)
          raise unless %w[not_available not_authorized refused].include?(e.code) && show.some_record?

          tour.reader.at_door([tour.registration]) do |visit|
            yield new(Stop.new(tour, visit, StandIn.build(visit, tour.registration)), show, nil)
          end
        end

        #: (Stop, Pages::ShowProspect, Index?) -> void
        def initialize(stop, show, index)
          @stop = stop
          @show = show
          @index = index
          @readable = index&.readable ||
                      Readable.new(stop.registration, stop.secrets) { show.hands_everything? ? :all : [] }
        end

        # The built-in tools that this user may use on it.
        #: () -> Array[String]
        def can
          reads = ["describe_resource", *(@index ? %w[query aggregate] : []), *(@show.some_record? ? %w[show] : [])]
          reads + Writing::Offers.names(stop).excluding(@show.some_record? ? [] : ["add_comment"])
        end

        #: () -> Array[Association]
        def associations = Associations.new(stop.tour.reader, readable).then { |all| all.usable(all.names) }

        #: () -> Hash[Symbol, untyped]
        def searching
          index = @index or return { filters: [], scopes: [], sortable: [] }
          declared = DeclaredFilters.new(stop)
          plain = (readable.stored + declared.attributes).uniq(&:name).map(&:description)
          filters = plain.map { |one| readable.names.include?(one[:name]) ? one.except(:values) : one } +
                    declared.custom.map { |name, type| { name:, type: } }
          { filters:, scopes: index.tabs.shown, default_scope: index.tabs.applied,
            sortable: readable.stored.reject { |attribute| attribute.family == :opaque }.map(&:name) }.compact
        end
      end
    end
  end
end
