# frozen_string_literal: true

namespace :activeadmin_mcp do # rubocop:disable Metrics/BlockLength
  tasks = -> { ActiveadminMcp.const_get(:Tasks) }
  output = ActiveadminMcp.const_get(:StandardOutput)
  # A client may start a task with no locale, and Ruby then reads the environment as bytes.
  given = ->(name) { String.new(ENV.fetch(name), encoding: Encoding::UTF_8).scrub.squish if ENV.key?(name) }
  setting = ->(name) { given[name].presence }
  who = -> { { as: setting["AS"], scopes: given["SCOPES"] } }
  request = -> { tasks.call::LocalRequest.new(setting["HOST"]) }
  checked = lambda do |&work|
    request.call.run(&work)
  rescue tasks.call::Misuse, ActiveadminMcp::ConfigurationError => e
    abort e.message
  end
  report = ->(&work) { output.stream.puts checked.call(&work) }

  desc "Print the MCP tools (FORMAT=json for the tools/list result, AS=email or id and SCOPES= for one user's view)"
  task tools: :environment do
    report.call { tasks.call.tools(**who.call, format: setting["FORMAT"]) }
  end

  desc "Print mistakes in the setup and in mcp: declarations, risks and what is exposed (AS=email or id)"
  task doctor: :environment do
    doctor = nil
    report.call { (doctor = tasks.call::Doctor.new(as: setting["AS"])).to_s }
    exit 1 unless doctor.healthy?
  end

  desc "Compare the tools with the browser's pages, changing nothing (AS=email or id, ONLY=Resource,Resource)"
  task check: :environment do
    check = nil
    report.call do
      check = tasks.call::Check.new(as: setting["AS"], only: setting["ONLY"])
      check.run { |line| output.stream.puts line }
    end
    exit 1 unless check.right?
  end

  desc "Print an mcp_action line to paste for each action that is not exposed yet (AS=email or id)"
  task suggest: :environment do
    report.call { tasks.call::Suggestions.new(as: setting["AS"]).to_s }
  end

  desc "Delete expired keys, approvals, OAuth grants and clients (OLDER_THAN=days also deletes older audit rows)"
  task prune: :environment do
    report.call { tasks.call.prune(older_than: setting["OLDER_THAN"]) }
  end

  desc "Print a new token (AS=email or id, NAME=label, SCOPES=read,write)"
  task token: :environment do
    report.call { tasks.call.token(**who.call, name: setting["NAME"]) }
  end

  desc "Serve MCP on standard input and output (AS=email or id, SCOPES=read,write)"
  task :stdio do
    stdio = tasks.call::Stdio.new
    # As a server boots. The :environment task would turn eager loading off.
    Rails.application.require_environment!
    stdio.serve(checked.call { tasks.call.client(**who.call) }, request.call)
  end
end
