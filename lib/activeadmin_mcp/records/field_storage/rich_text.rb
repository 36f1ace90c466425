# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # Action Text's HTML.
      class RichText < Virtual
        #: (untyped, String) -> bool
        def self.holds?(model, name) = !model.reflect_on_association("rich_text_#{name}").nil?

        #: () -> bool
        def stored? = true

        #: (untyped) -> untyped
        def read(record) = body(record)&.to_html

        #: (untyped) -> Array[String]
        def spellings(record) = [body(record)&.to_trix_html.to_s]

        #: (untyped, untyped) -> bool
        def match?(stored, html) = stored.to_s == (html && ActionText::Content.new(html).to_html).to_s

        private

        #: (untyped) -> untyped
        def body(record) = record.public_send("rich_text_#{name}")&.body
      end
    end
  end
end
