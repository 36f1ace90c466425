# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # A subscriber to Rails' error reporter. A task's user is the app's developer, who may read what an agent may not.
    class ReportedErrors
      # @rbs @last: untyped

      # The last error that the block reports, and where it was raised.
      #: () { () -> void } -> String?
      def self.last_in
        subscriber = new
        begin
          Rails.error.subscribe(subscriber)
          yield
        ensure
          Rails.error.unsubscribe(subscriber)
        end
        subscriber.last
      end

      #: (untyped, **untyped) -> void
      def report(error, **) = @last = Admin::FailureReason.unwrap(error)

      #: () -> String?
      def last
        error = @last or return
        line = place(error).to_s.delete_prefix("#{Rails.root}/").sub(%r{\A/.*/gems/}, "")[/.*?:\d+/]
        "#{error.class} at #{line}: #{error.message.squish}"
      end

      private

      # The gem draws every page, so a line of its own among the callers says nothing about the cause.
      #: (untyped) -> String?
      def place(error)
        frames = error.backtrace.to_a.grep_v(/\A<internal:/)
        nearest = frames.find do |frame|
          frame.start_with?(Rails.root.to_s, AppError::OWN_FOLDER) && !frame.start_with?(*AppError::HOOKS)
        end
        nearest.nil? || nearest.start_with?(AppError::OWN_FOLDER) ? frames.first : nearest
      end
    end
  end
end
