# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # An agent without a token or a request of its own. It calls from loopback, at the host in the app's URL options.
    class LocalAgent < Access::Agent
      # @rbs @session: String?

      # Agents of one user share their limits, keys and approvals unless their `session` differs.
      #: (untyped, ?read_only: bool, ?session: String?) -> void
      def initialize(user, read_only: false, session: nil)
        app = Rails.application
        url = ActionDispatch::Http::URL.full_url_for({ host: "localhost", **app.routes.default_url_options })
        env = Rack::MockRequest.env_for(url, "REMOTE_ADDR" => "127.0.0.1").merge(app.env_config)
        super(user:, request: ActionDispatch::Request.new(env), read_only:)
        @session = session
      end

      #: () -> String
      def identity = [super, *@session].join("/")
    end
  end
end
