# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # Action Text's HTML.
      class RichText < Virtual
        #: (untyped, String) -> bool
        def self.holds?(model, name) = !model.reflect_on_association("rich_text_#{name}").nil?

        #: () -> bool
        def stored? = true

        #: (untyped) -> untyped
        def read(record) = record.public_send("rich_text_#{name}")&.body&.to_html

        #: (untyped) -> untyped
        def expect(html) = html && ActionText::Content.new(html).to_html
      end
    end
  end
end
