# frozen_string_literal: true

module ActiveadminMcp
  module Effects
    # All that a previewed body wrote and sent, value by value, for telling whether it would now do the same.
    class Transcript
      # @rbs @clock: String

      SEPARATOR = /[\s,]+/
      # A time without seconds would be the same in two runs, and another once the call has been approved.
      MINUTE = /(?<![\d:])\d{1,2}:\d\d(?![\d:])/

      attr_reader :entries #: Array[Array[String]]
      # The last id that each model's new records took.
      attr_reader :new_ids #: Hash[untyped, untyped]

      #: () -> void
      def initialize
        @entries = []
        @new_ids = {}
        # Two runs agree on the current time where it stands still, as under `travel_to` in an app's tests.
        @clock = Time.now.strftime(":%M:%S")
      end

      #: (*untyped) -> void
      def add(*values) = @entries << values.flatten.map { |value| value.to_s.b }

      #: (Statement, Array[untyped], Integer?) -> void
      def wrote(statement, binds, rows)
        values = binds.to_a.map { |bind| bind.respond_to?(:value_for_database) ? bind.value_for_database : bind }
        add(statement.without_comments, rows, values)
      end

      # Its statement has the other values. An encrypted one is different there each time.
      #: (Change) -> void
      def changed(change)
        record = change.record
        @new_ids[record.class.base_class] = record.id if change.kind == :created
        add(*(record.class.encrypted_attributes.to_a.map(&:to_s) & change.earlier.keys).map { |name| record[name] })
      end

      #: (untyped) -> void
      def enqueued(job) = add(job.class.name, job.serialize["arguments"].to_json)

      #: (untyped) -> void
      def mailed(message)
        parts = message.multipart? ? message.all_parts.reject(&:multipart?) : [message]
        add(message.destinations, message.subject, parts.map { |part| part.body.decoded })
      end

      # The words on which it agrees with a second run. The rest are new each time: ids, times and random tokens.
      # `request_id` is the same for both runs, and for no later one.
      #: (Transcript, String?) -> String
      def agreed_with(other, request_id)
        entries.zip(other.entries).map do |own, others|
          own.zip(others.to_a).map { |one, two| agreed(words(one.to_s, request_id), words(two.to_s, request_id)) }
        end.inspect
      end

      private

      #: (String, String?) -> Array[String]
      def words(text, request_id) = text.gsub(Regexp.union([MINUTE, request_id.presence].compact), "").split(SEPARATOR)

      #: (Array[String], Array[String]) -> Array[String?]?
      def agreed(own, others)
        own.zip(others).map { |one, two| one if one == two && !one.include?(@clock) } if own.size == others.size
      end
    end
  end
end
