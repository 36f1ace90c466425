# frozen_string_literal: true

module ActiveadminMcp
  module Safeguards
    # What a call is about to do, seen from inside its visit.
    class Proposal
      # @rbs @controller: untyped
      # @rbs @records: Array[untyped]
      # @rbs @version: String?

      attr_reader :registration #: Admin::Registration
      # "anywhere" or "in_admin", if a person must approve it.
      attr_reader :confirm #: String?
      attr_reader :names #: Array[String]
      attr_reader :page_url #: String

      # `confirms` are those of everything that it writes.
      #: (untyped, Admin::Registration, Array[untyped], Array[String?]) -> void
      def initialize(controller, registration, records, confirms)
        @controller = controller
        @registration = registration
        @records = records
        @confirm = (%w[in_admin anywhere] & confirms).first
      end

      # One for all its records.
      #: () -> String
      def version
        stored = @records.grep(ActiveRecord::Base)
        @version ||= Signature.of("approval", stored.map { |record| Records::Stored.version(record) })
      end

      # Notes what a person will be shown, while the visit's tenant and locale still hold.
      #: () -> void
      def describe
        version
        @names = @records.map { |record| name_of(record) }
        @page_url = Ui::Page.approval_url(@controller)
      end

      private

      #: (untyped) -> String
      def name_of(record)
        kind = record.instance_of?(registration.model) ? registration.label : record.class.name.titleize
        plain = "#{kind} ##{record.try(:id)}"
        shown = Nokogiri::HTML5.fragment(@controller.helpers.display_name(record).to_s).text.squish.truncate(200)
        shown.casecmp?(plain) ? plain : "#{shown} (#{plain})"
      end
    end
  end
end
