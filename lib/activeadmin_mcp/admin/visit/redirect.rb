# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A redirect's address, as much of it as a caller may be told. One that leaves the admin may sign its holder in.
    class Redirect
      # @rbs @location: String
      # @rbs @records: Array[untyped]
      # @rbs @request: untyped
      # @rbs @secrets: Secrets?

      FILTERED = "[FILTERED]"
      PARTS = %r{\A(?<scheme>[a-z][a-z\d+.-]*:)?(?://(?:[^/?#]*@)?(?<host>[^/?#]*))?(?<path>[^?#]*)(?<rest>.*)}im

      # `records` are those that the app had in hand.
      #: (String, untyped, Secrets?, Array[untyped]) -> void
      def initialize(location, request, secrets, records)
        @location = location.scrub
        @request = request
        @secrets = secrets
        @records = records
      end

      #: () -> String
      def to_s
        scheme, host, path, rest = PARTS.match(@location)&.captures.to_a.map(&:to_s) #: untyped
        origin = host.empty? ? scheme : "#{scheme}//#{host}"
        return "#{origin}#{"/#{FILTERED}" if "#{path}#{rest}".size > 1}" unless own_host?(scheme, host)

        route, parameters = route_to(path)
        return @location if admin?(route) && open_ids?(parameters)

        "#{origin}#{without_variables(path, route)}#{without_values(rest)}"
      end

      private

      #: (String, String) -> bool
      def own_host?(scheme, host) = host.empty? ? scheme.empty? : host.casecmp?(@request.host_with_port) == true

      # With its path parameters.
      #: (String) -> untyped
      def route_to(path)
        env = @request.env.merge("REQUEST_METHOD" => "GET", "SCRIPT_NAME" => "", "PATH_INFO" => within_app(path))
        request = ActionDispatch::Request.new(env)
        Rails.application.routes.router.recognize(request) do |route, parameters|
          request.path_parameters = parameters
          return [route, parameters] if route.app.matches?(request)
        end
        nil
      rescue AppError => e
        # A constraint may need more than a redirect has.
        AppError.expect(e)
      end

      # Whether the ids of its record and of that one's parent may be told.
      #: (Hash[Symbol, String]) -> bool
      def open_ids?(parameters)
        target = Catalog.current.registrations_at(parameters.fetch(:controller)).first or return true
        models = { id: (target.model if target.active_record?) }
        models[target.parent.to_param] = target.parent_model if target.parent
        models.compact.all? do |name, model|
          id = parameters[name]
          id.nil? || !(model < ActiveRecord::Base) || UrlParams.new(secrets(target)).tells?(model, id, @records)
        end
      end

      # Outside any call's own, they are those of the page that redirected.
      #: (Registration) -> Secrets
      def secrets(target)
        @secrets ||= Catalog.current.then do |catalog|
          Secrets.new(catalog, catalog.registrations_at(@request.path_parameters[:controller]).first || target)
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
