# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # An opener of one resource's pages. Each is a visit that stops where the page would be rendered.
    class PageOpener
      attr_reader :context #: CallContext
      attr_reader :registration #: Registration
      attr_reader :parent_id #: String?

      # Yields an opener under the record's own parent, if none is given.
      #: [T] (CallContext, Registration, String, String?) { (PageOpener) -> T } -> T
      def self.to_record(context, registration, id, parent_id)
        if registration.needs_parent?
          url_ids = UrlIds.new(registration)
          parent_id ||= url_ids.parent_id_for({ "id" => id }) { NotFound.record(registration, id) }
        end
        yield new(context, registration, parent_id)
      rescue NotFound::InUrl
        raise NotFound.record(registration, id)
      end

      # Without its `parent_id`, a nested resource's controller is only a stand-in under a blank
      # parent. That tells what the pages would hold, and gives no rows.
      #: (CallContext, Registration, ?String?) -> void
      def initialize(context, registration, parent_id = nil)
        @context = context
        @registration = registration
        @parent_id = parent_id
      end

      #: (String) -> bool
      def has?(action) = routes(action).any?

      # `prepare` is given the controller before the app's callbacks are. It is a probe, unless it is the `view` that
      # the call stands for.
      #: [T] (String, ?id: String?, ?prepare: untyped, ?view: bool, **untyped) { (OpenPage) -> T } -> T
      def open(action, id: nil, prepare: nil, view: false, **request, &block)
        raise Refusal.new(:not_available, "#{registration.name} has no #{action} page.") unless has?(action)
        return stand_in(action, prepare, &block) if registration.needs_parent? && !@parent_id

        UrlIds.new(registration).try_each({ "id" => id, "parent_id" => @parent_id }.compact) do |ids|
          attempt(action, ids, request, prepare, view, &block)
        end
      end

      # The block's value, or nil if the admin keeps this user from the page.
      #: [T] () { () -> T } -> T?
      def if_offered
        yield
      rescue Refusal => e
        raise if %w[failed timeout].include?(e.code)
      end

      private

      #: [T] (String, Hash[Symbol, String], Hash[Symbol, untyped], untyped, bool) { (OpenPage) -> T } -> T
      def attempt(action, ids, request, prepare, view)
        visit = Visit.to(context.agent, registration, Destination.new(routes(action), action:, ids:, **request))
        prepare&.call(visit.controller)
        opened = OpenPage.new(self, visit, visit.controller)
        view ? visit.view { yield arrive(opened) } : visit.probe { yield arrive(opened) }
      rescue Refusal => e
        raise opened ? explain(e, opened) : e
      end

      #: (OpenPage) -> OpenPage
      def arrive(opened)
        context.entered(registration)
        @parent_id&.then { |id| RecordLookup.parent(opened.controller, registration, id) }
        opened
      end

      #: (Refusal, OpenPage) -> Refusal
      def explain(refusal, opened)
        return refusal if refusal.is_a?(Refusal::Redirected)

        visit = opened.visit
        return NotFound.parent(registration) if registration.missing_in?(visit.error) && !opened.reached?
        return refusal unless refusal.code == "refused" && visit.dispatched? && !opened.reached?

        flash = Html::PageText.of_flash(visit.request.flash.to_hash, opened.secrets)
        Refusal::Halted.new(flash, (visit.location if visit.redirected?))
      end

      #: [T] (String, untyped) { (OpenPage) -> T } -> T
      def stand_in(action, prepare)
        context.in_namespace([registration]) do |visit|
          controller = UndispatchedController.build(visit, registration, action:)
          controller[registration.parent.target_name] = registration.parent_model.new
          prepare&.call(controller)
          yield OpenPage.new(self, visit, controller)
        end
      end

      #: (String) -> Array[untyped]
      def routes(action)
        all = context.catalog.routes.to(registration.controller, action, "get")
        registration.routes_among(all, nested: registration.needs_parent? || !@parent_id.nil?)
      end
    end
  end
end
