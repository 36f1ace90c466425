# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A request to a resource's own create, update or destroy.
      class RecordSubmission
        # @rbs @id: String?
        # @rbs @ids: Hash[Symbol, String]
        # @rbs @name: String
        # @rbs @opener: PageOpener
        # @rbs @version: String?

        # `name` is the action's, `id` and `version` are the caller's, and `ids` are those in the URL.
        #: (PageOpener, String, Hash[Symbol, String], ?id: String?, ?version: String?) -> void
        def initialize(opener, name, ids, id: nil, version: nil)
          @opener = opener
          @name = name
          @ids = ids
          @id = id
          @version = version
        end

        #: () -> Registration
        def registration = @opener.registration

        #: () -> Secrets
        def secrets = @opener.context.secrets(@opener.registration)

        #: () -> Destination
        def destination
          routes = Gates::Operation.new(registration, @name).routes(@ids)
          raise Refusal.new(:not_available, "#{registration.name} has no #{@name} route here.") if routes.empty?

          sent = form
          Destination.new(routes, action: @name, ids: @ids, form: sent, query:, log_filters: secrets.log_filters(sent))
        end

        # The record that `id` names, once the parent, the adapter and `version` have all let it through.
        #: (Controller) -> Array[untyped]
        def admit(controller)
          @opener.parent_id&.then { |parent| RecordLookup.parent(controller, registration, parent) }
          [readmit(controller)].compact.each { |record| Records::Version.check(registration.model, record, @version) }
        end

        #: (Controller) -> untyped
        def readmit(controller)
          found = @id&.then { |id| RecordLookup.record(controller, id) }
          Gates::Operation.new(registration, @name).authorize(controller, found)
          Admin.undecorate(found)
        end

        #: (Controller, Array[untyped]) -> PendingWrite
        def proposal(controller, records) = propose(ChangePreview.new(controller, registration, records), controller)

        #: (Execution) { () -> void } -> void
        def around_visit(execution)
          # Spares the drawing of a form that was not valid.
          execution.controller[:_mcp_saving] = true
          yield
          secrets.add_record(resource(execution))
        end

        #: (Execution) { () -> void } -> void
        def around_body(_execution) = yield

        # The controller's own record, with any errors.
        #: (Execution) -> untyped
        def resource(execution) = Admin.undecorate(execution.controller.get_resource_ivar)

        # The first record of the resource's model that the body created, preferring the controller's own.
        #: (Execution) -> untyped
        def created(execution)
          made = execution.log.created(registration.model)
          made.find { |record| record.equal?(resource(execution)) } || made.first
        end

        #: (Execution) -> Array[String]
        def errors(execution)
          record = resource(execution)
          own = Effects::ValidationMessages.of(record).presence if record.respond_to?(:errors)
          own || execution.log.rejections.select { |other, _| other.is_a?(registration.model) }.values.flatten.uniq
        end

        # Raises what an exception, a callback or a status says against it. The block may know a better reason.
        #: (Execution) { () -> Refusal? } -> void
        def check(execution)
          raise NotFound::InUrl.new("", []) if @id && execution.record_missing?
          if aborted?(execution)
            raise Refusal.new(:refused, "A callback on the record stopped the save. Nothing was saved.")
          end

          visit = execution.visit
          refusal = visit.error || !visit.ran? ? visit.refusal : yield || visit.refusal
          raise refusal if refusal
        end

        private

        #: () -> Hash[String, untyped]
        def form = {}

        #: () -> Hash[String, untyped]
        def query = {}

        # `confirms`, `reasons` and `records` are those of what else it writes.
        #: (ChangePreview, Controller, ?confirms: Array[String?], ?reasons: Array[String], ?records: Array[untyped])
        #   -> PendingWrite
        def propose(preview, controller, confirms: [], reasons: [], records: [])
          all = [registration.confirm_of(@name), *confirms]
          PendingWrite.new(controller, preview, preview.subjects + records, all, reasons)
        end

        # A save that is aborted leaves no errors, so Responders takes it for a success and looks for its URL.
        #: (Execution) -> bool
        def aborted?(execution)
          error = execution.visit.error
          return false unless error.is_a?(NoMethodError) && error.name.to_s.end_with?("_url")

          # The app's own code, or a library's callback, may miss a method of such a name too.
          origin = error.backtrace.to_a.find { |frame| frame.exclude?("method_missing") }.to_s
          execution.ran? && execution.log.writes.zero? && origin.include?("/routing/polymorphic_routes.rb") &&
            error.receiver.equal?(execution.controller.instance)
        end
      end
    end
  end
end
