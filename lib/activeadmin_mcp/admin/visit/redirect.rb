# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A redirect's address, as much of it as a caller may be told. One that leaves the admin may sign its holder in.
    class Redirect
      # @rbs @location: String
      # @rbs @request: untyped

      FILTERED = "[FILTERED]"
      PARTS = %r{\A(?<scheme>[a-z][a-z\d+.-]*:)?(?://(?:[^/?#]*@)?(?<host>[^/?#]*))?(?<path>[^?#]*)(?<rest>.*)}im

      #: (String, untyped) -> void
      def initialize(location, request)
        @location = location.scrub
        @request = request
      end

      #: () -> String
      def to_s
        scheme, host, path, rest = PARTS.match(@location)&.captures.to_a.map(&:to_s) #: untyped
        origin = host.empty? ? scheme : "#{scheme}//#{host}"
        return "#{origin}#{"/#{FILTERED}" if "#{path}#{rest}".size > 1}" unless own_host?(scheme, host)

        route = route_to(path)
        return @location if admin?(route) && !closed_slug?(route)

        "#{origin}#{without_variables(path, route)}#{without_values(rest)}"
      end

      private

      #: (String, String) -> bool
      def own_host?(scheme, host) = host.empty? ? scheme.empty? : host.casecmp?(@request.host_with_port) == true

      #: (String) -> untyped
      def route_to(path)
        env = @request.env.merge("REQUEST_METHOD" => "GET", "SCRIPT_NAME" => "", "PATH_INFO" => within_app(path))
        request = ActionDispatch::Request.new(env)
        Rails.application.routes.router.recognize(request) do |route, parameters|
          request.path_parameters = parameters
          return route if route.app.matches?(request)
        end
        nil
      rescue AppError => e
        # A constraint may need more than a redirect has.
        AppError.expect(e)
      end

      # Whether a record's id in it may be made of what `hide:` or `only:` closes. The record itself is not known.
      #: (untyped) -> bool
      def closed_slug?(route)
        catalog = Catalog.current
        target = catalog.registrations_at(route.defaults[:controller]).find(&:active_record?) or return false
        [target.model, (target.parent_model if target.parent)].compact.any? do |model|
          catalog.registrations_of(model).any? { |one| one.only || one.hide.any? } &&
            !Records.stock?(model, %i[to_param])
        end
      end

      #: (String) -> String
      def within_app(path) = path.delete_prefix(@request.script_name)

      #: (untyped) -> boolish
      def admin?(route)
        name = route&.defaults&.[](:controller) or return false
        "#{name.camelize}Controller".safe_constantize.try(:<, ActiveAdmin::BaseController)
      end

      # Only the words that the route itself spells stay.
      #: (String, untyped) -> String
      def without_variables(path, route)
        words = route ? route.path.spec.to_s.split(%r{[/()]}) : [] #: Array[String]
        filtered = within_app(path).gsub(%r{[^/]+}) { |segment| words.include?(segment) ? segment : FILTERED }
        "#{path.delete_suffix(within_app(path))}#{filtered}"
      end

      #: (String) -> String
      def without_values(rest)
        query, fragment = rest.split("#", 2)
        pairs = query.to_s.gsub(/[^?&]+/) { |pair| "#{pair[/\A[^=]*=/]}#{FILTERED}" }
        fragment ? "#{pairs}##{FILTERED}" : pairs
      end
    end
  end
end
