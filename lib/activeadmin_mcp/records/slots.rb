# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # Where a model keeps what a form's field sends. Each kind reads it back in a form that can be compared.
    module Slots
      #: (untyped, String) -> Virtual
      def self.of(model, name)
        return Virtual.new(nil, name) unless model

        column = model.attribute_aliases.fetch(name, name)
        return column_or_masked(model, column) if model.columns_hash.key?(column)

        kind = [Links, Attachment, RichText, StoreKey].find { |candidate| candidate.holds?(model, name) }
        (kind || Virtual).new(model, name)
      end

      #: (untyped, String) -> Virtual
      def self.column_or_masked(model, name)
        attribute = Attribute.new(model, name)
        attribute.stored? ? Column.new(model, attribute) : Masked.new(model, name)
      end
    end
  end
end

require_relative "slots/virtual"
require_relative "slots/attachment"
require_relative "slots/column"
require_relative "slots/links"
require_relative "slots/masked"
require_relative "slots/rich_text"
require_relative "slots/store_key"
