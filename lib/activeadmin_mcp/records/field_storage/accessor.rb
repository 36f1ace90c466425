# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # A value behind a reader that the app or a gem defines. It may be in another unit than its column, in
      # another table, or kept nowhere.
      class Accessor < Virtual
        #: (untyped, String) -> bool
        def self.holds?(model, name)
          model.has_attribute?(name) || (model.public_method_defined?(name) && model.method_defined?("#{name}="))
        end

        #: () -> bool
        def stored? = true

        #: (untyped) -> untyped
        def read(record) = plain(value(record))

        #: (untyped) -> Array[String]
        def spellings(record) = spellings_of(value(record))

        # A list of tags spells itself as its writer reads it.
        #: (untyped) -> String?
        def text(record)
          list = value(record)
          list.to_s if list.is_a?(Array) && list.method(:to_s).owner != Array
        end

        # An uploader reads its file.
        #: (untyped) -> Array[String]
        def digests(record)
          files = Array.wrap(value(record)).compact_blank
          files.filter_map { |file| file.try(:read) }.map { |content| Attachment.digest(content) }
        rescue AppError => e
          AppError.report(e) || []
        end

        # The columns that the reader looks at.
        #: (untyped) -> Array[String]
        def columns_read(record)
          copy = record.class.instantiate(record.attributes_for_database)
          value(copy)
          copy.accessed_fields & record.class.column_names
        end

        private

        # A reader that the form never calls may need arguments, or raise to say that it is write-only.
        #: (untyped) -> untyped
        def value(record)
          record.public_send(name)
        rescue AppError => e
          AppError.expect(e)
        end

        # An object counts as the text that an input would draw of it.
        #: (untyped) -> untyped
        def plain(value)
          return value.to_a.map { |item| plain(item) } if value.respond_to?(:to_ary) || value.is_a?(Set)

          case value
          when String then String.new(value)
          when nil, true, false, Numeric, Date, Time, Hash then Value.encode(value)
          when ActiveRecord::Base then value.to_param
          else value.to_s.sub(/\A#<.*/m, "").presence
          end
        end
      end
    end
  end
end
