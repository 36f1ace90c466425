# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # The names that the admin's own pages give to records, for the person who answers for a call.
      class RecordNames
        # @rbs @controller: Controller
        # @rbs @registration: Registration
        # @rbs @secrets: Secrets

        LONGEST = 200

        #: (Controller, Registration) -> void
        def initialize(controller, registration)
          @controller = controller
          @registration = registration
          @secrets = Secrets.new(Catalog.current, registration)
        end

        # Nil if it would give a secret away.
        #: (untyped) -> String?
        def shown(record)
          html = @secrets.reads.unless_read(record) { @controller.instance.helpers.display_name(decorated(record)) }
          Nokogiri::HTML5.fragment(html.to_s).text.squish.truncate(LONGEST).presence
        end

        # With its resource and its id.
        #: (untyped) -> String
        def in_full(record)
          kind = record.instance_of?(@registration.model) ? @registration.label : record.class.name.titleize
          plain = "#{kind} ##{record.try(:id)}"
          name = shown(record)
          name.nil? || name.casecmp?(plain) ? plain : "#{name} (#{plain})"
        end

        # Whether a client may be told them. `only:` may not cover what they are made of.
        #: (Array[untyped]) -> bool
        def readable?(records) = records.all? { |record| @secrets.rule.allows_text?(record.class) }

        private

        #: (untyped) -> untyped
        def decorated(record)
          model = record.class
          own = @registration.holds?(model) ? @registration : Catalog.current.registrations_of(model).first
          (own.config.decorator_class&.new(record) if own) || record
        end
      end
    end
  end
end
