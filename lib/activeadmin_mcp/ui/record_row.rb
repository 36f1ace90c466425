# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # One record on the MCP page: its name and address, and each changed field by its label.
    class RecordRow
      # @rbs @labels: Admin::History::ChangeLabels?
      # @rbs @readable: Admin::History::ReadableChange?

      # Past this, a resource's records have only the values that its index shows.
      MOST_PAGES = 60

      attr_reader :change #: Admin::History::RecordChange

      # Without a `person`, or where the pages cannot be opened, they have only their ids.
      #: (Person?, Array[Admin::History::RecordChange]) -> Array[RecordRow]
      def self.read(person, changes)
        return changes.map { |change| new(change, nil, nil) } if person.nil? || changes.empty?

        person.inside do |context|
          found = Admin::History::ChangeReader.read(context, changes, labels: true, most_pages: MOST_PAGES)
          labels = Admin::History::ChangeLabels.new(context, found.compact.map(&:told))
          changes.zip(found).map { |change, readable| new(change, readable, labels) }
        end
      rescue AppError => e
        # Whatever the app raises, its user must still reach Revoke and Stop.
        AppError.report(e) unless e.is_a?(Refusal)
        read(nil, changes)
      end

      #: (Admin::History::RecordChange, Admin::History::ReadableChange?, Admin::History::ChangeLabels?) -> void
      def initialize(change, readable, labels)
        @change = change
        @readable = readable
        @labels = labels
      end

      #: () -> String
      def name
        own = @readable&.label || (change.name if @readable)
        return own if own
        return Wording.t("records.new", resource:) unless change.key

        id = registration && Admin::History::ChangeReader.id_of(registration, change.key)
        id ? "#{resource} ##{Array(id).join("-")}" : resource
      end

      #: () -> String
      def resource = registration&.config&.resource_label.to_s.presence || change.resource.titleize

      #: () -> String?
      def url = @readable&.url

      # Whether it was looked for, and is gone or closed to this user.
      #: () -> bool
      def closed? = @readable.nil? && !@labels.nil? && !change.key.nil?

      # A message for an agent, with this record's fields under their labels.
      #: (String) -> String
      def with_labels(text)
        labels = @labels or return text
        text.gsub(/\w+/) { |word| change.changes.key?(word) ? labels.field(change.resource, word) : word }
      end

      # A label, and the old and the new value. A new record has no old ones.
      #: () -> Array[[String, String?, String]]
      def fields
        labels = @labels or return []
        readable = @readable or return []
        readable.told.changes.map do |name, pair|
          from, to = pair.map { |value| labels.value(change.resource, name, value) }
          [labels.field(change.resource, name), (from unless change.kind == "created"), to]
        end
      end

      private

      #: () -> untyped
      def registration = Admin::Catalog.current.registration(change.resource)
    end
  end
end
