# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # An agent without a token, which calls from inside the app's process.
    class LocalAgent < Admin::Agent
      # @rbs @session: String?

      # Agents of one user share their limits, keys and approvals unless their `session` differs.
      #: (untyped, ?read_only: bool, ?session: String?) -> void
      def initialize(user, read_only: false, session: nil)
        super(user:, request: LocalRequest.current, read_only:)
        @session = session
      end

      #: () -> String
      def identity = [super, *@session].join("/")

      # Its request is to no path, so the endpoint's is added.
      #: () -> String
      def place = "#{super}#{Rails.application.routes.relative_url_root}#{Access::Mount.path({})}"
    end
  end
end
