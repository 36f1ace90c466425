# frozen_string_literal: true

require "rake"

module RakeTasks
  # Gives what the task printed, and its exit status.
  def rake(task, **settings)
    AdminChanges.settle
    Rails.application.load_tasks unless Rake::Task.task_defined?("activeadmin_mcp:tools")
    stub_const("ENV", ENV.to_h.except("AS", "HOST", "SCOPES", "FORMAT").merge(settings.transform_keys(&:to_s)))
    printed = StringIO.new
    $stdout = $stderr = printed
    Rake::Task["activeadmin_mcp:#{task}"].execute
    [printed.string, 0]
  rescue SystemExit => e
    [printed.string, e.status]
  ensure
    $stdout = STDOUT
    $stderr = STDERR
  end
end

RSpec.configure { |config| config.include RakeTasks }
