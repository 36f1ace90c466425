# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # What a call is about to do, seen from inside its visit.
      class PendingWrite
        # @rbs @controller: Controller
        # @rbs @records: Array[untyped]
        # @rbs @secrets: Secrets?
        # @rbs @version: String?

        attr_reader :registration #: Registration
        # "anywhere" or "in_admin", if a person must approve it.
        attr_reader :confirm #: String?
        attr_reader :names #: Array[String]
        attr_reader :page_url #: String
        # Sentences on what else it would do, for the person. An approval holds only while they stay the same.
        attr_reader :reasons #: Array[String]

        # `confirms` are those of everything that it writes.
        #: (Controller, Registration, Array[untyped], Array[String?], ?Array[String]) -> void
        def initialize(controller, registration, records, confirms, reasons = [])
          @controller = controller
          @registration = registration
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
          @names = named.map { |record| name_of(record) } + reasons
          @page_url = @controller.approval_url
        end

        # Whether a client may be told the names. `only:` may not cover what they are made of.
        #: () -> bool
        def names_readable? = named.all? { |record| secrets.rule.allows_text?(record.class) }

        private

        #: () -> Secrets
        def secrets = @secrets ||= Secrets.new(Catalog.current, registration)

        # A nested collection's call is about its parent.
        #: () -> Array[untyped]
        def named
          parent = registration.parent
          about_parent = @records.empty? && parent && @controller.params[parent.to_param]
          about_parent ? [Admin.undecorate(@controller.parent)] : @records
        end

        # As the admin's own pages name it, unless that gives a secret away.
        #: (untyped) -> String
        def name_of(record)
          plain = "#{record.instance_of?(registration.model) ? registration.label : record.class.name.titleize} " \
                  "##{record.try(:id)}"
          html = secrets.reads.unless_read(record) { @controller.instance.helpers.display_name(decorated(record)) }
          shown = Nokogiri::HTML5.fragment(html.to_s).text.squish
          shown.empty? || shown.casecmp?(plain) ? plain : "#{shown.truncate(200)} (#{plain})"
        end

        #: (untyped) -> untyped
        def decorated(record)
          own = registration.holds?(record.class) ? registration : Catalog.current.registrations_of(record.class).first
          (own.config.decorator_class&.new(record) if own) || record
        end
      end
    end
  end
end
