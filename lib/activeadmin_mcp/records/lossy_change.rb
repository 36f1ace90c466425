# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # What a value loses on its way through a form that nobody touched: an input holds only text, to the minute.
    module LossyChange
      FLAGS = { true => %w[1 true t on yes], false => %w[0 false f off no] }.freeze
      MASK = /[*•●]{3}|x{4}/i
      TIME = /\A\d{4}-\d\d-\d\d[T ]\d\d:\d\d/

      # `new`, with whatever it lost of `old` put back.
      #: (untyped, untyped) -> untyped
      def self.undo(old, new)
        return undo_keys(old, new, {}) if new.is_a?(Hash) && (old.nil? || old.is_a?(Hash))
        return old if lossy?(old, new)

        [old, new].all?(String) && old.include?("\n") && old.exclude?("\r") ? new.gsub("\r\n", "\n") : new
      end

      # The same for a JSON column, but for the keys that were `given`, which are nested as the column's are.
      #: (untyped, untyped, Hash[String, untyped]) -> untyped
      def self.undo_keys(old, new, given)
        fresh = new.transform_keys(&:to_s)
        keys = old.to_h.keys.index_by(&:to_s)
        result = (old || new.dup.clear).dup
        (fresh.keys | given.keys).each do |name|
          key = keys.fetch(name, name)
          value = undo_key(result[key], fresh[name], given[name])
          result[key] = value unless value.nil? && given[name].nil? && !result.key?(key)
        end
        old.nil? && result.empty? ? nil : result
      end

      # Whether a text only presents a value: masked, shortened, rounded, or with other separators.
      #: (untyped, String) -> bool
      def self.presents?(value, text)
        return true if MASK.match?(text) || [Hash, Array, Range].any? { |kind| value.is_a?(kind) }

        letters = text.gsub(/[^[:alnum:]]/, "").downcase
        rounded = value.is_a?(Numeric) && number(text) == value.round(text[/\.(\d+)/, 1].to_s.size)
        rounded || (letters.present? && Value.encode(value).to_s.gsub(/[^[:alnum:]]/, "").downcase.start_with?(letters))
      end

      # Whether a value that was read says what a form's text says.
      #: (untyped, untyped) -> bool
      def self.same?(value, text)
        return value.blank? || same?(false, value) if text == false
        return value.blank? if text.blank?

        case value
        when true, false then FLAGS.fetch(value).include?(text.to_s.downcase)
        when Array then items(value) == items(document(text) || text.split(","))
        when Hash then value == document(text)
        else text == true ? same?(true, value) : same_text?(value.to_s, text.to_s)
        end
      end

      #: (untyped, untyped, untyped) -> untyped
      def self.undo_key(old, new, given)
        return undo_keys(old, new || {}, given) if given.is_a?(Hash) && [old, new].all? { |one| one in Hash | nil }
        return new if given

        lost = old.nil? ? new == "0" : new.is_a?(String) && same?(old, new)
        new.blank? || lost ? old : undo(old, new)
      end

      #: (untyped, untyped) -> boolish
      def self.lossy?(old, new)
        return items(old) == items(new) if new.is_a?(Array) && (old in Array | nil)
        return new.blank? if old.nil?
        return lines(old) == lines(new) || old.delete("\r\n") == new if [old, new].all?(String)

        [old, new].all?(Time) && [old.change(usec: 0), old.change(sec: 0), old.beginning_of_day].include?(new)
      end

      #: (String, String) -> bool
      def self.same_text?(one, other)
        return true if one == other && !TIME.match?(one)
        return Time.zone.parse(one) == Time.zone.parse(other) if [one, other].all?(TIME)

        lines(one) == lines(other) || (!number(one).nil? && number(one) == number(other))
      rescue ArgumentError
        false
      end

      #: (untyped) -> untyped
      def self.document(text) = text.is_a?(String) ? ColumnText.document(text) : text

      #: (String) -> untyped
      def self.number(text) = BigDecimal(text.gsub(/(?<=\d)[[:space:],'’](?=\d{3}(?!\d))/, ""), exception: false)

      #: (String) -> String
      def self.lines(text) = text.scrub.gsub(/\r\n?/, "\n")

      #: (untyped) -> Array[String]
      def self.items(list) = Array.wrap(list).map { |item| item.to_s.strip }.compact_blank.sort

      private_class_method :undo_key, :lossy?, :same_text?, :document, :number, :lines, :items
    end
  end
end
