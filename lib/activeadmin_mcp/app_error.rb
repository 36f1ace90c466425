# frozen_string_literal: true

module ActiveadminMcp
  # Matches, in a `rescue`, whatever an app's code can raise without meaning to stop the process.
  module AppError
    KINDS = [StandardError, ScriptError, SystemStackError, SecurityError].freeze
    OWN_FOLDER = "#{__dir__}/".freeze
    # Hooks into Rails, which the app's own calls pass through.
    HOOKS = %w[effects/ admin/visit/controller_hooks admin/visit/format_fallback].map { |at| OWN_FOLDER + at }.freeze

    #: (untyped) -> bool
    def self.===(error) = KINDS.any? { |kind| error.is_a?(kind) }

    # Whose code raised it, or called the library that did: :gem, :app, or nil if that cannot be told.
    #: (untyped) -> Symbol?
    def self.origin(error)
      frames = error.backtrace.to_a.grep_v(/\A<internal:/)
      return :gem if frames.first&.start_with?(OWN_FOLDER)

      libraries = [*Gem.path, RbConfig::CONFIG["rubylibprefix"]]
      nearest = frames.find do |frame|
        frame.start_with?(OWN_FOLDER) ? !frame.start_with?(*HOOKS) : !frame.start_with?(*libraries)
      end
      :app if nearest && !nearest.start_with?(OWN_FOLDER)
    end

    # For where the app's code is expected to raise, as on a blank record or a missing policy. A fault of the
    # gem's own is still reported.
    #: (untyped) -> nil
    def self.expect(error)
      return report(error) if origin(error) == :gem

      Rails.logger&.debug { "[activeadmin_mcp] Went on after #{error.class} at #{error.backtrace&.first}" }
      nil
    end

    # An exception's text may hold SQL or personal data, so it goes to the app and never to the agent.
    #: (untyped) -> nil
    def self.report(error)
      Rails.logger&.error("[activeadmin_mcp] #{error.class} at #{error.backtrace&.first}")
      Rails.error.report(error, handled: true, severity: :error, source: "activeadmin_mcp")
      nil
    end
  end
end
