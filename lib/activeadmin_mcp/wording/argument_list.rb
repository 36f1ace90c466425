# frozen_string_literal: true

module ActiveadminMcp
  module Wording
    # A call's arguments, laid out for a person.
    module ArgumentList
      # Characters that draw nothing, or reorder their neighbours. Emoji and Persian need the two joiners.
      UNSEEN = /[\p{Cf}\p{Cc}&&[^\n\r\t\u200C\u200D]]/

      # Each value under its path, such as "attributes › lines 2 › title".
      #: (String) -> Array[[String, String]]
      def self.rows(json)
        JSON.parse(json, decimal_class: String).flat_map { |name, value| rows_under(name, value) }
      end

      #: (String) -> String
      def self.visible(text) = text.gsub(UNSEEN) { |character| format("<U+%04X>", character.ord) }

      #: (String, untyped) -> Array[[String, String]]
      def self.rows_under(path, value)
        if value.is_a?(Hash) && value.any?
          value.flat_map { |name, member| rows_under("#{path} › #{name}", member) }
        elsif value.is_a?(Array) && value.any?(Enumerable)
          value.each.with_index(1).flat_map { |item, number| rows_under("#{path} #{number}", item) }
        else
          [[visible(path), visible(text_of(value))]]
        end
      end

      #: (untyped) -> String
      def self.text_of(value)
        return Wording.t("arguments.empty") if value.nil? || value.try(:empty?)
        return value.to_s unless value.is_a?(Array)

        value.map { |item| item.to_s.match?(/\A[\w-]+\z/) ? item : JSON.generate(item) }.join(", ")
      end

      private_class_method :rows_under, :text_of
    end
  end
end
