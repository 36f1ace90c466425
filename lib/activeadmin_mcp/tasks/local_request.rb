# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # A request from this process to its own app, so that middleware sets the tenant as it would for HTTP.
    class LocalRequest
      # @rbs @url: String

      KEY = "activeadmin_mcp.local_request"
      CURRENT = LocalState.new(:local_request)

      # Extends the app's routes, where the middleware stack ends. No client can set the key.
      module Routes
        #: (Hash[String, untyped]) -> untyped
        def call(env) = env.key?(KEY) ? env[KEY].call(env) : super
      end

      # The one whose block is running, or else one that has been through no middleware.
      #: () -> untyped
      def self.current = CURRENT.value || ActionDispatch::Request.new(new(nil).env)

      # `host` may have a scheme, a port and a path.
      #: (String?) -> void
      def initialize(host)
        config = Rails.configuration
        allowed = Array.wrap(config.hosts).grep(String).grep_v(/\A\./).first
        default = ActionDispatch::Http::URL.full_url_for(
          { host: allowed || "localhost", protocol: ("https" if config.force_ssl) }.compact
            .merge(Rails.application.routes.default_url_options)
        )
        @url = host ? host.sub(%r{\A(?!\w+://)}, default[%r{\A\w+://}]) : default
      end

      #: () -> Hash[String, untyped]
      def env
        uri = URI(@url)
        raise URI::InvalidURIError unless uri.is_a?(URI::HTTP) && uri.host.present?

        host = uri.port == uri.default_port ? uri.host : "#{uri.host}:#{uri.port}"
        options = { method: "POST", "REMOTE_ADDR" => "127.0.0.1", "HTTP_HOST" => host }
        Rack::MockRequest.env_for(@url, options).merge(Rails.application.env_config)
      rescue URI::InvalidURIError
        raise Misuse, "HOST must be a host or a URL, such as north.example.com."
      end

      # Gives the block's value, from inside the middleware.
      #: [T] () { () -> T } -> T
      def run(&work)
        Rails.application.routes.singleton_class.prepend(Routes)
        outcome = nil #: untyped
        inside = ->(env) { [204, {}, []].tap { outcome = attempt(env, &work) } }
        status, _, body = Rails.application.call(env.merge(KEY => inside))
        body.try(:close)
        raise Misuse, "The app's middleware answered #{status} at #{@url}. Name a host with HOST=." unless outcome

        outcome.key?(:error) ? raise(outcome[:error]) : outcome[:value]
      end

      private

      # Middleware would turn an exception into a page.
      #: (Hash[String, untyped]) { () -> untyped } -> Hash[Symbol, untyped]
      def attempt(env, &)
        { value: CURRENT.with(ActionDispatch::Request.new(env), &) }
      rescue AppError => e
        { error: e }
      end
    end
  end
end
