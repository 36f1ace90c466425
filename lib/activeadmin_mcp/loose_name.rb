# frozen_string_literal: true

module ActiveadminMcp
  # A name as people and models write it, in any letter case and number, and with any separators.
  module LooseName
    # Nothing longer is a name.
    LONGEST = 200

    #: (untyped) -> String
    def self.of(name) = name.to_s.strip[0, LONGEST].to_s.underscore.singularize.gsub(/[^[:alnum:].]/, "")

    # The items that `wanted` could mean. The block gives an item's names, its own first, which wins if it is exact.
    #: [T] (String, Array[T]) { (T) -> Array[untyped] } -> Array[T]
    def self.select(wanted, items, &names)
      exact = items.select { |item| names.call(item).first == wanted }
      loose = of(wanted)
      exact.any? ? exact : items.select { |item| names.call(item).any? { |name| of(name) == loose } }
    end

    # The only one that it could mean.
    #: [T] (String, Array[T]) { (T) -> Array[untyped] } -> T?
    def self.find(wanted, items, &)
      found = select(wanted, items, &)
      found.first if found.size == 1
    end
  end
end
