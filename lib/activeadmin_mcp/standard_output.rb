# frozen_string_literal: true

module ActiveadminMcp
  # Keeps standard output for a task's own result. Whatever else is printed goes to standard error.
  module StandardOutput
    # The gem is loaded before the app's own code can print, and after rake has read its command line.
    #: () -> void
    def self.reserve_for_tasks
      names = defined?(::Rake.application) ? ::Rake.application.top_level_tasks : [] #: Array[String]
      reserve if names.any? && names.all? { |name| name.start_with?("activeadmin_mcp:") }
    end

    # It moves the descriptor, which loggers, C code and child processes all share. STDOUT#reopen would first flush
    # what is already in its buffer.
    #: () -> untyped
    def self.reserve
      @reserve ||= begin
        descriptor = IO.for_fd(1, "w", autoclose: false)
        descriptor.dup.tap do |kept|
          kept.sync = true
          descriptor.reopen(IO.for_fd(2, "w", autoclose: false))
          $stdout.sync = true
        end
      end
    end

    #: () -> untyped
    def self.stream = @reserve || $stdout
  end
end
