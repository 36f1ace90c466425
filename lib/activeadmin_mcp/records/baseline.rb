# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # What a later write rests on: digests of some of a record's fields, or of all of it. No secret of the app's goes
    # into them, so they outlive a change of one, and are stored encrypted.
    class Baseline
      # @rbs @parts: Hash[String, untyped]

      OTHER_DATABASE = "This was planned in another tenant's database. Nothing was run."

      # For a record that is yet to be created.
      #: (untyped) -> Baseline
      def self.of_model(model) = new({ "database" => Stored.database(model) })

      # `names` are attributes, or a form's params. The record must be as it is stored.
      #: (untyped, Array[String]) -> Baseline
      def self.of_fields(record, names) = of(record, "fields" => names.index_with { |name| field(record, name) })

      #: (untyped) -> Baseline
      def self.of_record(record) = of(record, "record" => digest(Stored.content(record)))

      # Nil if it has too many.
      #: (untyped) -> Baseline?
      def self.with_dependents(record)
        Dependents.content(record)&.then { |all| of(record, "dependents" => digest(all)) }
      end

      #: (untyped, String) -> String
      def self.field(record, name)
        link = name.delete_suffix("_attributes")
        return digest(ChildDigests.of(record, link).sort) if record.nested_attributes_options.key?(link.to_sym)

        storage = FieldStorage.of(record.class, name)
        # A reader may mask its column. The other keys of a JSON column are other fields.
        columns = storage.columns_read(record).sort.map { |column| record[column] }.grep_v(Hash)
        Time.use_zone("UTC") { digest([storage.read(record), Value.encode(columns)]) }
      end

      #: (untyped) -> String
      def self.digest(value) = Digest::SHA256.base64digest(Core.encode([value])).first(22)

      #: (untyped, Hash[String, untyped]) -> Baseline
      def self.of(record, parts) = new({ **of_model(record.class).to_h, "id" => record.id.to_s, **parts })
      private_class_method :of

      #: (Hash[String, untyped]) -> void
      def initialize(parts)
        @parts = parts
      end

      #: () -> Hash[String, untyped]
      def to_h = @parts

      #: () -> String
      def database = @parts.fetch("database")

      # For fields that the caller never gave, and may not know of.
      #: () -> Baseline
      def unnamed = Baseline.new(@parts.merge("unnamed" => true))

      #: (Array[String]) -> Baseline
      def only_fields(names) = Baseline.new(@parts.merge("fields" => @parts.fetch("fields").slice(*names)))

      # Raises unless it still holds. The record is nil for one that is yet to be created.
      #: (untyped, untyped) -> void
      def check(model, record)
        raise Refusal.new(:conflict, OTHER_DATABASE) unless database == Stored.database(model)
        return unless @parts.key?("id")

        changed = changed_in(record && Stored.copy(record)) or return
        raise Refusal.new(:conflict, "#{changed} changed in the meantime. Nothing was run.")
      end

      private

      #: (untyped) -> String?
      def changed_in(stored)
        return "The record" unless stored && stored.id.to_s == @parts["id"]
        return changed_fields(stored) if @parts.key?("fields")
        return ("The record" unless Baseline.of_record(stored).to_h == @parts) if @parts.key?("record")

        "The record, or one that depends on it," unless Baseline.with_dependents(stored).to_h == @parts
      end

      #: (untyped) -> String?
      def changed_fields(stored)
        names = @parts.fetch("fields").reject { |name, digest| Baseline.field(stored, name) == digest }.keys
        @parts["unnamed"] ? ("The record" if names.any?) : names.to_sentence.presence
      end
    end
  end
end
