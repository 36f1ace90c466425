# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # What a call did to one record, or is about to do. It is stored as `to_h`, so these names must keep their
      # meaning.
      class RecordChange
        # @rbs @facts: Hash[Symbol, untyped]

        # Longer values are cut where several records are listed.
        LONGEST_TEXT = 1000

        #: (Hash[String, untyped]) -> RecordChange
        def self.load(stored) = new(**stored.symbolize_keys)

        # The record is nil if it is yet to be created.
        #: (Registration, untyped, **untyped) -> RecordChange
        def self.of(registration, record, **facts)
          new(resource: registration.name, key: record && Ids::Key.text(record.id), **facts)
        end

        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def self.brief(changes)
          changes.transform_values { |pair| pair.map { |one| one.is_a?(String) ? one.truncate(LONGEST_TEXT) : one } }
        end

        # Several records' `changes`, without the secret keys that a JSON value may have.
        #: (Array[Hash[String, untyped]], HiddenAttributes) -> Array[Hash[String, untyped]]
        def self.conceal(changes, rule)
          json = HiddenAttributes.core.conceal(Core.encode(changes), secrets: { exceptions: rule.exceptions })
          JSON.parse(json, max_nesting: false).map { |pairs| pairs.select { |_, pair| pair.is_a?(Array) } }
        end

        # For a call that never found its record. Nil unless the caller's id can only be a primary key.
        #: (Registration?, untyped) -> RecordChange?
        def self.named(registration, id)
          return unless registration&.active_record? && (id in String | Integer)

          text = id.to_s.delete_prefix(Ids::Spelling::PREFIX)
          keyed = text != id.to_s || (Ids::Finder.keys_in_urls?(registration.model) && !Ids::Finder.own?(registration))
          key = Ids::Key.parse(registration.model, text) if keyed
          new(resource: registration.name, key: Ids::Key.text(key), subject: true) if key
        end

        #: (**untyped) -> void
        def initialize(**facts)
          @facts = facts.compact
        end

        #: () -> String
        def resource = @facts.fetch(:resource)

        # The primary key, as text.
        #: () -> String?
        def key = @facts[:key]

        # Only where the record cannot say which parent is its own.
        #: () -> String?
        def parent_id = @facts[:parent_id]

        # "created", "updated" or "deleted". Nil for a record that the call was for, and did not itself change.
        #: () -> String?
        def kind = @facts[:kind]

        # Whether the call was for this record.
        #: () -> bool
        def subject? = @facts.fetch(:subject, false)

        # Whether it is only what a call would do.
        #: () -> bool
        def planned? = @facts.fetch(:planned, false)

        #: () -> bool
        def gone? = kind == "deleted" && !planned?

        # {name => [from, to]}
        #: () -> Hash[String, untyped]
        def changes = @facts.fetch(:changes, {})

        # Whether the new values are the caller's own arguments, which it may always be told.
        #: () -> bool
        def given? = @facts.fetch(:given, false)

        # Whether the values are straight from their columns, and have never been judged readable.
        #: () -> bool
        def raw? = @facts.fetch(:raw, false)

        #: () -> String?
        def database = @facts[:database]

        # What the admin called a record that is gone, for a person.
        #: () -> String?
        def name = @facts[:name]

        # The record's version when an approval was asked for.
        #: () -> String?
        def version = @facts[:version]

        # How to take it back: a `tool`, a `baseline`, and for an update what UpdateReversal notes.
        #: () -> Hash[String, untyped]?
        def undo = @facts[:undo]

        #: (**untyped) -> RecordChange
        def with(**facts) = RecordChange.new(**@facts, **facts)

        #: () -> Hash[Symbol, untyped]
        def to_h = @facts

        # Yields an opener under the record's parent, and the id for its URL if it has one.
        #: [T] (CallContext, Registration) { (PageOpener, String?) -> T } -> T
        def with_opener(context, registration)
          return yield(PageOpener.new(context, registration, parent_id), nil) unless key

          id = Ids::Resolver.new(context, registration).resolve({ "id" => "key:#{key}" }).fetch("id")
          PageOpener.to_record(context, registration, id, parent_id) { |opener| yield opener, id }
        end
      end
    end
  end
end
