# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The one way into the admin: a request built by hand and run by the real controller, as the
    # real user. The block runs after the app's callbacks, where the action's body would.
    class Visit
      # @rbs @agent: Agent
      # @rbs @body: untyped
      # @rbs @destination: Destination
      # @rbs @on_arrival: untyped
      # @rbs @unlogged: bool?
      # @rbs @stage: Symbol
      # @rbs @stock: StockController

      # Leaves the controller without its after_action callbacks, which may record that the action ran.
      # It is no StandardError, so that an app's `rescue => e` does not mistake it for a fault.
      class Exit < Exception; end # rubocop:disable Lint/InheritException

      attr_reader :controller #: Controller
      attr_reader :request #: untyped
      attr_reader :acting_user #: ActingUser
      # The first exception or refusal, whether or not the app went on to handle it.
      attr_reader :error #: untyped
      # The format that the body answered in, if it lacked the one that was requested.
      attr_reader :switched_format #: Symbol?

      #: (Agent, Registration, Destination) -> Visit
      def self.to(agent, registration, destination)
        new(agent, registration.stock, Controller.of(registration), destination)
      end

      #: (Agent, StockController, Controller, Destination) -> void
      def initialize(agent, stock, controller, destination)
        @agent = agent
        @stock = stock
        @controller = controller
        @destination = destination
        @acting_user = ActingUser.new(agent.user, stock.namespace)
        @request = RequestBuilder.new(agent.request, destination).build
        @stage = :outside
      end

      # Yields a callable that runs the action's body. Raising a Refusal ends the visit.
      #: () { (untyped) -> void } -> void
      def run(&on_arrival)
        @on_arrival = on_arrival
        AmbientState.preserve do
          catch(:warden) { return enter }
          note(ran? ? FailureReason.signed_out : Refusal.turned_away)
        end
      rescue Exit
        nil
      rescue AppError => e
        note(e)
      end

      # A probe. Gives the block's value without running the body, or raises what stopped the visit.
      #: [T] () { () -> T } -> T
      def probe
        seen = [] #: Array[untyped]
        @unlogged = @destination.format == "html" && @stock.callbacks?
        @agent.probe do
          run do
            seen << yield
            raise Exit
          end
        end
        seen.fetch(0) { raise failure }
      end

      # The same as a page view: what the app does is kept, and its after_actions run.
      #: [T] () { () -> T } -> T
      def view
        seen = [] #: Array[untyped]
        run do
          seen << yield
          controller.instance.head(:ok) unless controller.performed?
        end
        seen.empty? || error ? raise(failure) : seen.fetch(0)
      end

      # Runs the body from inside a probe or a view, for a caller that will keep it from rendering.
      #: () -> untyped
      def call_action = @body.call

      #: () -> bool
      def dispatched? = @stage != :outside

      #: () -> bool
      def ran? = @stage == :body

      # Whether a callback answered in the body's place. It may have done the body's work too.
      #: () -> bool
      def halted? = !ran? && (error.nil? || error.is_a?(Refusal::Redirected))

      # Whether the app's code is now giving its last word, in whichever format it has.
      #: () -> bool
      def answering? = %i[body handler].include?(@stage)

      #: () -> untyped
      def response = controller.response

      #: () -> bool
      def redirected? = response.redirection? && response.location.present?

      # Where it redirects, without what could sign the caller in. `logs` have the records that it may name.
      #: (?Secrets?, ?Array[Effects::Log]) -> String
      def location(secrets = nil, logs = [Effects::Log.current].compact)
        Redirect.new(response.location, request, secrets, [@agent.user, *logs.flat_map(&:used_records)]).to_s
      end

      #: () -> Refusal?
      def refusal
        return FailureReason.of(error, ran: ran?) if error
        return FailureReason.halted unless ran?

        FailureReason.of_status(response.status)
      end

      #: (untyped) -> void
      def note(error)
        return if error.is_a?(Exit) || error.equal?(@error)

        AppError.report(error) if FailureReason.unexpected?(error)
        @error = error if @error.nil?
      end

      # Wraps the app's `rescue_from`. A callback may raise only to have the user redirected, which is no fault.
      #: (untyped) { () -> untyped } -> untyped
      def handle(error)
        @stage = :handler if @body.nil? && @error.nil? && FailureReason.foreseen?(error, controller)
        note(error) unless @stage == :handler
        yield
      ensure
        note(redirection || error) if @stage == :handler
      end

      #: (Symbol) -> void
      def switch_format(format)
        @switched_format = request.format = format
        controller.instance.formats = [format]
        response.headers.delete("Content-Type")
      end

      # Wraps the namespace's authentication_method, which turns users away by any means it likes.
      #: () { () -> untyped } -> void
      def authenticate
        yield
        note(Refusal.turned_away) if controller.performed?
      rescue AppError => e
        note(Refusal.turned_away)
        note(e)
        raise Exit
      end

      #: () { () -> untyped } -> void
      def arrive(&body)
        # An around_action that retries would repeat a write without our knowing what the first did.
        raise Exit if ran?

        @body = body
        acting_user.verify(controller)
        @on_arrival.call(-> { run_body(&body) })
      rescue AppError => e
        note(e)
        ran? ? raise : raise(Exit)
      end

      private

      #: () -> untyped
      def failure = error.is_a?(Refusal::UnknownTool) ? error : refusal || FailureReason.halted

      #: () -> void
      def enter
        acting_user.sign_in(request)
        raise Refusal.turned_away unless RouteCheck.new(request, @destination).pass?

        @stage = :callbacks
        acting_user.define_user_methods(controller)
        controller[:_mcp_visit] = self
        action = @destination.action
        @unlogged ? controller.dispatch_unlogged(action, request) : controller.dispatch(action, request)
      end

      #: () -> Refusal?
      def redirection
        Refusal::Redirected.new(Html::PageText.of_flash(request.flash.to_hash, nil), location) if redirected?
      end

      #: () { () -> untyped } -> untyped
      def run_body
        raise FailureReason.halted if controller.performed?

        @stage = :body
        yield
      end
    end
  end
end
