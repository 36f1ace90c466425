# frozen_string_literal: true

module ActiveadminMcp
  module Access
    # Who is calling: a user, narrowed by a token.
    class Agent
      # @rbs @reachable: Array[Admin::Registration]?
      # @rbs @resources: Array[String]?
      # @rbs @scopes: Array[String]

      attr_reader :user #: untyped
      attr_reader :request #: untyped

      #: (user: untyped, request: untyped, ?scopes: Array[String], ?resources: Array[String]?) -> void
      def initialize(user:, request:, scopes: %w[read write], resources: nil)
        @user = user
        @request = request
        @scopes = scopes
        @resources = resources
      end

      #: (Tools::Action) -> bool
      def may_use?(tool) = (tool.read_only? || may_write?) && reaches?(tool.registration)

      #: (Admin::Registration) -> bool
      def reaches?(registration)
        return false if registration.hidden?

        names = @resources or return true
        (@reachable ||= names.filter_map { |name| Catalog.current.registration(name) }).include?(registration)
      end

      # Runs the block inside the app's `around_call`, at most once. Gives nil if that never runs it.
      #: [T] () { () -> T } -> T?
      def act
        around = ActiveadminMcp.config.around_call or return yield
        results = [] #: Array[untyped]
        around.call(user, request) { results.fetch(0) { results.push(yield).first } }
        results.first
      end

      #: () -> bool
      def may_write? = @scopes.include?("write") && !ActiveadminMcp.config.read_only
    end
  end
end
