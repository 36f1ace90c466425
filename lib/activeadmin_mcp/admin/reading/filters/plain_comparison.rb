# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # The filters on which Ransack and the gem's own SQL agree, so that the page's filter need not be looked into:
        # those that compare a readable column by a predicate that nobody has redefined.
        module PlainComparison
          NAME = /\A(?<stem>\w+?)_(?<test>eq|in|gt|gteq|lt|lteq)\z/
          FAMILIES = %i[text integer boolean date].freeze

          #: (Index, String) -> bool
          def self.include?(index, name)
            stem, test = NAME.match(name)&.captures
            attribute = index.readable.attributes[stem.to_s] or return false

            attribute.stored? && FAMILIES.include?(attribute.family) && index.rows.keyed? &&
              stock_predicate?(name, test) && !custom?(index, name, attribute.name)
          end

          #: (String, String?) -> bool
          def self.stock_predicate?(name, test)
            predicate = Ransack::Predicate.named(Ransack::Predicate.detect_from_string(name))
            !predicate.nil? && predicate.name == test && predicate.arel_predicate == test &&
              [predicate.formatter, predicate.type, predicate.case_insensitive].none?
          end

          #: (Index, String, String) -> bool
          def self.custom?(index, name, stem)
            model = index.registration.model
            model._ransackers.key?(stem) || model._ransack_aliases.key?(stem) || model.respond_to?(name) ||
              index.bypass.changed?(name)
          end

          private_class_method :stock_predicate?, :custom?
        end
      end
    end
  end
end
