# frozen_string_literal: true

module ActiveadminMcp
  module Core
    # An app's value, as one that JSON can hold.
    module PlainValue
      # Most values need no copy.
      #: (untyped) -> untyped
      def self.of(value) = plain?(value) ? value : plain(value)

      #: (untyped) -> bool
      def self.plain?(value)
        case value
        when String then value.instance_of?(String) && (value.ascii_only? || utf8?(value))
        when Integer, Symbol, true, false, nil then true
        when Array then all_plain?(value)
        when Hash then value.instance_of?(Hash) && plain_pairs?(value)
        else value.is_a?(Float) && value.finite?
        end
      end

      # `each` is compiled with its block, where `all?` is not.
      #: (Array[untyped]) -> bool
      def self.all_plain?(items)
        items.each { |item| return false unless plain?(item) }
        true
      end

      #: (Hash[untyped, untyped]) -> bool
      def self.plain_pairs?(hash)
        hash.each { |key, item| return false unless plain?(key) && plain?(item) }
        true
      end

      #: (String) -> bool
      def self.utf8?(text) = text.encoding == Encoding::UTF_8 && text.valid_encoding?

      # An app's strings may hold any bytes, and one bad byte must not lose the report of a write.
      #: (untyped) -> untyped
      def self.plain(value)
        case value
        when Integer, Symbol, true, false, nil then value
        when String then value.ascii_only? ? value : String.new(value, encoding: Encoding::UTF_8).scrub
        when Array then value.map { |item| plain(item) }
        when Hash then with_plain_keys(value).transform_values { |item| plain(item) }
        when Float then value.finite? ? value : value.to_s
        else plain(value.to_s)
        end
      end

      #: (Hash[untyped, untyped]) -> Hash[untyped, untyped]
      def self.with_plain_keys(hash)
        hash.any? { |key, _| !plain(key).equal?(key) } ? hash.transform_keys { |key| plain(key) } : hash
      end

      private_class_method :plain?, :all_plain?, :plain_pairs?, :utf8?, :plain, :with_plain_keys
    end
  end
end
