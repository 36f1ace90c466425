# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The fields of one record: the form's own, or a child's.
      class Sheet
        # @rbs @saved: bool

        attr_reader :fields #: Array[Field]
        attr_reader :groups #: Array[Group]
        attr_reader :record #: untyped
        # A saved child's primary key.
        attr_reader :id #: String?
        # Why none of it may be written.
        attr_reader :lock #: String?

        # `record` is the stored one. `locks` has reasons against single fields.
        #: (Hash[String, untyped], Rules, untyped, saved: bool, ?id: String?, ?lock: String?,
        #   ?locks: Hash[String, String?]) -> void
        def initialize(tree, rules, record, saved:, id: nil, lock: nil, locks: {})
          @id = id
          @lock = lock
          @record = record
          @saved = saved
          branches, inputs = tree.partition { |_, node| node in Hash | Rows }
          @fields = inputs.map { |name, input| Field.new(input, rules, record, saved:, lock: locks[name]) }
          @groups = branches.map { |param, node| Group.new(param, node, rules, record, saved:) }
        end

        #: () -> bool
        def saved? = @saved

        #: () -> Array[String]
        def names = fields.map(&:name) + groups.map(&:param)

        #: () -> Array[untyped]
        def drawn_values = fields.map { |field| field.input.value }

        #: () -> Hash[Symbol, untyped]
        def to_core = { id:, saved: saved?, locked: lock, fields: fields.map(&:to_core), groups: groups.map(&:to_core) }
      end
    end
  end
end
