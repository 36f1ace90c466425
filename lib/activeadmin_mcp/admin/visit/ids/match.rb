# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # A record that an id could mean. All is worked out at once, while the visit's tenant holds.
      class Match
        # @rbs @by_key: bool
        # @rbs @in_reach: bool

        attr_reader :key #: untyped
        # Nil if every URL that it could have leads to another record.
        attr_reader :id #: Id?

        # The record whose URL holds the id, and then the one whose key it is.
        #: (Finder, Spelling, String?) -> Array[Match]
        def self.all(finder, spelling, parent_id)
          value = spelling.value
          keyed = Key.among(finder.model.unscoped, [value]).take
          records = case spelling.kind
                    when :url then [at_url(finder, value)]
                    when :bare then [besides(finder, value, keyed), keyed]
                    else [keyed]
                    end
          records.compact.map { |record| new(finder, record, spelling, parent_id) }
        end

        # Where a callback does the finding, or the finder tries keys first, only `to_param` shows the other record.
        #: (Finder, String, untyped) -> untyped
        def self.besides(finder, value, keyed)
          found = finder.at(value)
          return found if found && found != keyed

          keyed && finder.twins(keyed, value).find { |twin| finder.reach?(twin) }
        end

        #: (Finder, String) -> untyped
        def self.at_url(finder, value)
          found = finder.at(value)
          return found if finder.own? || found&.to_param == value

          rows = finder.model.unscoped
          sample = found || rows.take or return
          twins = [*(sample if sample.to_param == value), *Finder.twins(rows, sample, value)]
          twins.empty? ? found : twins.find { |twin| finder.reach?(twin) }
        end

        private_class_method :besides, :at_url

        #: (Finder, untyped, Spelling, String?) -> void
        def initialize(finder, record, spelling, parent_id)
          @key = record.id
          @by_key = key == spelling.key
          @in_reach = (!@by_key || !spelling.bare? || spelling.key_readable?) && finder.reach?(record)
          param, spare = params(finder, record, spelling)
          @id = param && Id.new(param, spelling, key:, spare:, parent_id:)
        end

        #: () -> bool
        def by_key? = @by_key

        #: () -> bool
        def in_reach? = @in_reach

        private

        # What its URL may hold, in the order to try them.
        #: (Finder, untyped, Spelling) -> Array[String]
        def params(finder, record, spelling)
          all = [(spelling.value unless by_key?), record.to_param, (key.to_s unless key.is_a?(Array))].compact.uniq
          return unknown_params(finder, record, all) unless finder.own?

          known = all.find { |param| finder.at(param) == record }
          known ? [known] : all.reject { |param| finder.at(param) }
        end

        # Beside a stock finder, a callback may find records another way. So what could lead to another
        # record by either way comes last, and what would by both is left out.
        #: (Finder, untyped, Array[String]) -> Array[String]
        def unknown_params(finder, record, all)
          others = all.index_with { |param| finder.at(param).then { |found| found unless found == record } }
          possible = all.reject { |param| others[param]&.to_param == param }
          safe = possible.select { |param| others[param].nil? && finder.twins(record, param).empty? }
          safe.partition { |param| finder.at(param) }.flatten | possible
        end
      end
    end
  end
end
