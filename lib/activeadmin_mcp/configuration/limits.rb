# frozen_string_literal: true

module ActiveadminMcp
  class Configuration
    # `config.limits`. `nil` lifts a limit.
    class Limits
      include Checks

      attr_reader :request_bytes #: Integer?
      attr_reader :result_bytes #: Integer?
      attr_reader :upload_bytes #: Integer?
      attr_reader :batch_ids #: Integer?
      attr_reader :suggestions #: Integer?
      attr_reader :read_seconds #: untyped
      attr_reader :export_rows #: Integer?
      attr_reader :calls_per_minute #: Integer?
      attr_reader :changed_records_per_hour #: Integer?
      attr_reader :plan_items #: Integer?
      attr_reader :unapproved_items #: Integer?
      attr_reader :work_seconds #: untyped

      #: () -> void
      def initialize
        @request_bytes = 1024 * 1024
        @result_bytes = 45_000
        @upload_bytes = 25 * 1024 * 1024
        @batch_ids = 1000
        @suggestions = 50
        @read_seconds = 20
        @export_rows = 1_000_000
        @calls_per_minute = 600
        @changed_records_per_hour = 5000
        @plan_items = 5000
        @unapproved_items = 100
        @work_seconds = 20
      end

      %i[read_seconds work_seconds].each do |name|
        define_method(:"#{name}=") do |limit|
          # @type self: Limits
          instance_variable_set(:"@#{name}", seconds(name, limit))
        end
      end

      %i[request_bytes result_bytes batch_ids suggestions calls_per_minute changed_records_per_hour plan_items
         unapproved_items upload_bytes export_rows].each do |name|
        define_method(:"#{name}=") do |limit|
          # @type self: Limits
          instance_variable_set(:"@#{name}", count(name, limit))
        end
      end

      private

      #: (Symbol, untyped) -> Integer?
      def count(name, limit)
        expect("limits.#{name}", limit, "a positive Integer, or nil for no limit") do
          limit.nil? || (limit.is_a?(Integer) && limit.positive?)
        end
      end

      #: (Symbol, untyped) -> untyped
      def seconds(name, limit)
        seconds = limit.is_a?(ActiveSupport::Duration) ? limit.value : limit
        expect("limits.#{name}", seconds, "a positive number of seconds, or nil for no limit") do
          seconds.nil? || ((seconds in Integer | Float) && seconds.finite? && seconds.positive?)
        end
      end
    end
  end
end
