# frozen_string_literal: true

namespace :activeadmin_mcp do
  tasks = -> { ActiveadminMcp.const_get(:Tasks) }
  setting = ->(name) { ENV[name].presence }
  report = lambda do |&work|
    puts work.call
  rescue tasks.call::Misuse, ActiveadminMcp::ConfigurationError => e
    abort e.message
  end

  desc "Print the MCP tools (FORMAT=json for the tools/list result, AS=email or id for one user's view)"
  task tools: :environment do
    report.call { tasks.call.tools(as: setting["AS"], format: setting["FORMAT"]) }
  end

  desc "Print mistakes in mcp: declarations, risky settings and what is exposed (AS=email or id for curated pages)"
  task doctor: :environment do
    doctor = nil
    report.call { doctor = tasks.call::Doctor.new(as: setting["AS"]) }
    exit 1 unless doctor.healthy?
  end

  desc "Delete expired keys, approvals, OAuth grants and clients (OLDER_THAN=days also deletes older audit rows)"
  task prune: :environment do
    report.call { tasks.call.prune(older_than: setting["OLDER_THAN"]) }
  end

  desc "Print a new token (AS=email or id, NAME=label, SCOPES=read,write)"
  task token: :environment do
    report.call { tasks.call.token(as: setting["AS"], name: setting["NAME"], scopes: ENV.fetch("SCOPES", nil)) }
  end
end
