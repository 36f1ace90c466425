# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Opens one resource's pages, each in a visit that stops where the page would be rendered.
      class Tour
        # @rbs @locator: Locator

        attr_reader :reader #: Reader
        attr_reader :registration #: Registration
        attr_reader :parent_id #: String?

        # Yields a tour under the record's own parent, if none is given.
        #: [T] (Reader, Registration, String, String?) { (Tour) -> T } -> T
        def self.to_record(reader, registration, id, parent_id)
          if registration.needs_parent?
            locator = Locator.new(registration)
            parent_id ||= locator.parent_id_for({ "id" => id }) { Locator.not_found(registration, id) }
          end
          yield new(reader, registration, parent_id)
        rescue Missing
          raise Locator.not_found(registration, id)
        end

        # Without its `parent_id`, a nested resource's controller is only a stand-in under a blank
        # parent. That tells what the pages would hold, and gives no rows.
        #: (Reader, Registration, ?String?) -> void
        def initialize(reader, registration, parent_id = nil)
          @reader = reader
          @registration = registration
          @parent_id = parent_id
          @locator = Locator.new(registration)
        end

        #: (String) -> bool
        def has?(action) = routes(action).any?

        # `prepare` is given the controller before the app's callbacks are. It is a probe, unless it is the `view` that
        # the call stands for.
        #: [T] (String, ?id: String?, ?prepare: untyped, ?view: bool, **untyped) { (Stop) -> T } -> T
        def open(action, id: nil, prepare: nil, view: false, **request, &block)
          raise Refusal.new(:not_available, "#{registration.name} has no #{action} page.") unless has?(action)
          return stand_in(action, prepare, &block) if registration.needs_parent? && !@parent_id

          controls = { "id" => id, "parent_id" => @parent_id }.compact
          ids = @locator.ids(controls)
          attempt(action, ids, request, prepare, view, &block)
        rescue Missing
          spares = @locator.spares(controls.to_h)
          raise if spares.empty?

          attempt(action, ids.to_h.merge(spares), request, prepare, view, &block)
        end

        # The block's value, or nil if the admin keeps this user from the page.
        #: [T] () { () -> T } -> T?
        def if_offered
          yield
        rescue Refusal => e
          raise if %w[failed timeout].include?(e.code)
        end

        # The record or the parent that the URL names was not found.
        class Missing < Refusal::NotFound; end

        private

        #: [T] (String, Hash[Symbol, String], Hash[Symbol, untyped], untyped, bool) { (Stop) -> T } -> T
        def attempt(action, ids, request, prepare, view)
          visit = Visit.new(reader.agent, registration.namespace, registration.controller.new,
                            Visit::Destination.new(routes(action), action:, ids:, **request))
          prepare&.call(visit.controller)
          stop = Stop.new(self, visit, visit.controller)
          view ? visit.view { yield arrive(stop) } : visit.look { yield arrive(stop) }
        rescue Refusal => e
          raise stop ? explain(e, stop) : e
        end

        #: (Stop) -> Stop
        def arrive(stop)
          reader.entered(registration)
          @parent_id&.then { |id| Gates::Lookup.parent(stop.controller, registration, id) }
          stop
        end

        #: (Refusal, Stop) -> Refusal
        def explain(refusal, stop)
          return refusal if refusal.is_a?(Refusal::Redirected)

          visit = stop.visit
          return Locator.parent_not_found(registration) if registration.missing_in?(visit.error) && !stop.reached?
          return refusal unless refusal.code == "refused" && visit.dispatched? && !stop.reached?

          Refusal::Halted.new(PageText.of_flash(visit.request.flash.to_hash, stop.secrets))
        end

        #: [T] (String, untyped) { (Stop) -> T } -> T
        def stand_in(action, prepare)
          reader.at_door([registration]) do |visit|
            controller = StandIn.build(visit, registration, action:)
            controller.instance_variable_set(:"@#{registration.parent.target_name}", registration.parent_model.new)
            prepare&.call(controller)
            yield Stop.new(self, visit, controller)
          end
        end

        #: (String) -> Array[untyped]
        def routes(action)
          all = reader.catalog.routes.to(registration.controller, action, "get")
          registration.routes_among(all, nested: registration.needs_parent? || !@parent_id.nil?)
        end
      end
    end
  end
end
