# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What a call is about to do, seen from inside its visit.
      class PendingWrite
        # @rbs @controller: Controller
        # @rbs @record_names: History::RecordNames?
        # @rbs @records: Array[untyped]
        # @rbs @version: String?

        attr_reader :registration #: Registration
        # "anywhere" or "in_admin", if a person must approve it.
        attr_reader :confirm #: String?
        attr_reader :names #: Array[String]
        attr_reader :page_url #: String
        attr_reader :preview #: ChangePreview
        # What it would do to its own records, for the person.
        attr_reader :changes #: Array[History::RecordChange]
        # Sentences on what else it would do, for the person. An approval holds only while they stay the same.
        attr_reader :reasons #: Array[String]

        # `confirms` are those of everything that it writes.
        #: (Controller, ChangePreview, Array[untyped], Array[String?], ?Array[String]) -> void
        def initialize(controller, preview, records, confirms, reasons = [])
          @controller = controller
          @preview = preview
          @registration = preview.registration
          @records = records
          @confirm = (%w[in_admin anywhere] & confirms).first
          @reasons = reasons
        end

        # One for all its records.
        #: () -> String
        def version
          stored = @records.grep(ActiveRecord::Base)
          @version ||= Signature.of("approval", stored.map { |record| Records::Stored.version(record) } + reasons)
        end

        # Notes what a person will be shown, while the visit's tenant and locale still hold.
        #: () -> void
        def describe
          version
          @names = named.map { |record| record_names.in_full(record) } + reasons
          @changes = preview.changes(versions: true)
          @page_url = @controller.mcp_url("approval")
        end

        # Whether a client may be told the names.
        #: () -> bool
        def names_readable? = record_names.readable?(named)

        private

        #: () -> History::RecordNames
        def record_names = @record_names ||= History::RecordNames.new(@controller, registration)

        # A nested collection's call is about its parent.
        #: () -> Array[untyped]
        def named
          parent = registration.parent
          about_parent = @records.empty? && parent && @controller.params[parent.to_param]
          about_parent ? [Admin.undecorate(@controller.parent)] : @records
        end
      end
    end
  end
end
