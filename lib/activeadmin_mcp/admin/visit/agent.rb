# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Who is calling: a user, narrowed by a token.
    class Agent
      # @rbs @reachable: Array[Registration]?
      # @rbs @writes: bool

      attr_reader :user #: untyped
      attr_reader :request #: untyped
      attr_reader :token #: ApiToken?
      attr_reader :uploads #: Uploads

      #: (user: untyped, request: untyped, ?token: ApiToken?, ?read_only: bool) -> void
      def initialize(user:, request:, token: nil, read_only: false)
        @user = user
        @request = request
        @token = token
        @uploads = Uploads.new(self)
        @writes = !read_only && (token.nil? || token.scopes.include?("write"))
      end

      # Whose calls, keys and approvals these are. The time tells apart databases that share a cache.
      #: () -> String
      def identity
        own = token
        own ? "token/#{own.id}/#{own.created_at.to_f}" : Record.user_columns(user).values.join("/")
      end

      # The endpoint's host and path, which may be a tenant's.
      #: () -> String
      def place = "#{request.host.downcase}#{request.script_name}"

      #: () -> String
      def endpoint_url = "#{request.base_url}#{place.delete_prefix(request.host.downcase)}"

      # Whether it is the user, on the admin's own page.
      #: () -> bool
      def person? = false

      # With its user and its token as they are stored now. Nil if they would no longer be let in.
      #: () -> Agent?
      def renewed
        fresh = token&.then { |own| ApiToken.uncached { ApiToken.find_by(id: own.id) } }
        return (dup.act_as(fresh.user, fresh) if UserCheck.accepts?(fresh, request)) if token
        return self unless user.is_a?(ActiveRecord::Base)

        found = UserCheck.find_user(user.class.base_class, user.id, request)
        dup.act_as(found, nil) if UserCheck.active?(found)
      end

      #: (ExposedAction) -> bool
      def may_use?(tool) = (tool.read_only? || may_write?) && reaches?(tool.registration)

      #: (Registration) -> bool
      def reaches?(registration)
        return false if registration.hidden?

        names = token&.resources or return true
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

      # The same with a context of its own, for a caller that cannot go on without the block's value.
      #: [T] () { (CallContext) -> T } -> T
      def inside
        found = Effects::Log.preserve { act { [yield(CallContext.new(self))] } }
        found ? found.fetch(0) : raise(Refusal.not_run)
      end

      # For a visit that is made only to find something out.
      #: [T] () { () -> T } -> T
      def probe(&work) = Effects::Sandbox.current&.probe? ? yield : in_sandbox(:probe) { work.call }

      # What follows must not act as the user whom the block made.
      #: [T] (Symbol) { (Effects::Sandbox) -> T } -> T
      def in_sandbox(kind)
        sandbox = Effects::Sandbox.new(kind)
        begin
          sandbox.run { yield sandbox }
        ensure
          Record.afterwards { user.try(:reload) } if sandbox.tried?
        end
      end

      #: () -> bool
      def may_write? = @writes && !ActiveadminMcp.config.read_only

      protected

      #: (untyped, ApiToken?) -> Agent
      def act_as(user, token)
        @user = user
        @token = token
        @reachable = nil
        @writes &&= token.nil? || token.scopes.include?("write")
        self
      end
    end
  end
end
