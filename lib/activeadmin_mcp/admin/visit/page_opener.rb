# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # An opener of one resource's pages. Each is a visit that stops where the page would be rendered.
    class PageOpener
      # The app sent the visit back to its own page, with another query string.
      class SamePage < Refusal::Halted
        attr_accessor :query #: Hash[String, untyped]
      end

      MOST_REDIRECTS = 3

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
          following(request) { |followed| attempt(action, ids, followed, prepare, view, &block) }
        end
      end

      # The address of a page, beside that of a `request` to the admin. Nil if there is no such page.
      #: (String, Hash[Symbol, untyped], untyped) -> String?
      def url(action, ids, request) = urls(action, [ids], request).first

      # The same for many records, whose route is found once.
      #: (String, Array[Hash[Symbol, untyped]?], untyped) -> Array[String?]
      def urls(action, all_ids, request)
        sample = all_ids.compact.first or return []
        destination = Destination.new(routes(action), action:, ids: sample)
        outer = request.path_parameters.except(:format)
        route = destination.usable_routes(outer).first or return []
        root = "#{request.base_url}#{request.script_name}"
        shared = destination.path_parameters(route, outer)
        all_ids.map { |ids| ids && "#{root}#{destination.path(route, shared.merge(ids))}" }
      end

      # The block's value, or nil if the admin keeps this user from the page.
      #: [T] () { () -> T } -> T?
      def if_offered
        yield
      rescue Refusal => e
        raise if %w[failed timeout].include?(e.code)
      end

      private

      # What was asked for is sent again each time, so that an app that turns it down is not got round.
      #: [T] (Hash[Symbol, untyped], ?Integer) { (Hash[Symbol, untyped]) -> T } -> T
      def following(request, left = MOST_REDIRECTS, &)
        yield request
      rescue SamePage => e
        query = request.fetch(:query, {}).deep_merge(e.query)
        raise if left.zero? || query == request.fetch(:query, {})

        following(request.merge(query:), left - 1, &)
      end

      # For a subclass to set up each controller.
      #: (Controller) -> void
      def prepare_controller(_controller) = nil

      #: [T] (String, Hash[Symbol, String], Hash[Symbol, untyped], untyped, bool) { (OpenPage) -> T } -> T
      def attempt(action, ids, request, prepare, view)
        visit = Visit.to(context.agent, registration, Destination.new(routes(action), action:, ids:, **request))
        prepare_controller(visit.controller)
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

        halted(opened)
      end

      #: (OpenPage) -> Refusal
      def halted(opened)
        visit = opened.visit
        flash = Html::PageText.of_flash(visit.request.flash.to_hash, opened.secrets)
        location = visit.location(opened.secrets) if visit.redirected?
        on_index = location && opened.controller.action_name == "index"
        query = own_query(visit.request, visit.response.location) if on_index
        query ? SamePage.new(flash, location).tap { |same| same.query = query } : Refusal::Halted.new(flash, location)
      end

      # Nil unless the address is that of the request's own page.
      #: (untyped, String) -> Hash[String, untyped]?
      def own_query(request, location)
        address, query = location[/[^#]*/].to_s.split("?", 2)
        Rack::Utils.parse_nested_query(query) if address&.delete_prefix(request.base_url) == request.path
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
