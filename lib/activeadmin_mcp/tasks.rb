# frozen_string_literal: true

module ActiveadminMcp
  # What the rake tasks do.
  module Tasks
    # A mistake in how a task was run, which needs no backtrace.
    class Misuse < StandardError; end

    #: (as: String?, scopes: String?, format: String?) -> String
    def self.tools(as:, scopes:, format:)
      agent = LocalAgent.new(as && Users.find(as), read_only: read_only?(scopes))
      listing = JSON.parse(as ? Tools::Listing.new(agent).answer : every_tool(agent))
      case format&.downcase
      when "json" then JSON.pretty_generate(listing)
      when "table", nil then ToolTable.new(listing.fetch("tools")).to_s
      else raise Misuse, "FORMAT must be table or json, not #{format}."
      end
    end

    #: (as: String?, name: String?, scopes: String?) -> String?
    def self.token(as:, name:, scopes:)
      raise Misuse, "Say whose token this is, with AS=<email or id>." unless as
      raise Misuse, StorageReport::UNMIGRATED unless StorageReport.tokens?

      token = ApiToken.new({ user: Users.find(as), name: name || "Command line", scopes: read_scopes(scopes) })
      token.save ? token.raw_token : raise(Misuse, "#{token.errors.full_messages.to_sentence}.")
    end

    #: (as: String?, scopes: String?) -> LocalClient
    def self.client(as:, scopes:)
      raise Misuse, "Say who is calling, with AS=<email or id>." unless as

      user = Users.find(as)
      raise Misuse, "AS=#{as} names a user who is locked or inactive." unless Admin::UserCheck.active?(user)

      LocalClient.new(user, read_only: read_only?(scopes))
    end

    #: (older_than: String?) -> String
    def self.prune(older_than:)
      days = older_than&.strip
      unless days.nil? || /\A\d{1,5}\z/.match?(days)
        raise Misuse, "OLDER_THAN must be a whole number of days, not #{older_than}."
      end

      doomed = { "expired idempotency keys" => IdempotencyKey.expired, "expired approvals" => Approval.expired }
      doomed["calls older than #{days} days"] = Call.where(created_at: ...days.to_i.days.ago) if days
      doomed.merge!(unused_oauth) if Credential.table_exists?
      cleared = Calls::Retention.clear_values
      doomed.merge!(Calls::Retention.doomed_plans, StoredFile.doomed)
      [*doomed.map { |name, rows| "Deleted #{name}: #{rows.in_batches.delete_all}" },
       "Cleared old and new values of calls: #{cleared}"].join("\n")
    end

    #: () -> Hash[String, untyped]
    def self.unused_oauth
      { "dead OAuth codes and tokens" => Credential.dead, "dead OAuth grants" => Credential.dead_grants,
        "unused OAuth clients" => Client.unused }
    end

    # What the token allows, before the admin has its say about a user.
    #: (Admin::Agent) -> String
    def self.every_tool(agent)
      catalog = Admin::Catalog.current
      resources = catalog.registrations.select { |one| one.active_record? && agent.reaches?(one) }
      tools = [*Tools::Listing.new(agent).built_ins(resources), *catalog.tools.select { |tool| agent.may_use?(tool) }]
      catalog.toolset.list(tools.to_h { |tool| [tool.index, nil] })
    end

    #: (String?) -> bool
    def self.read_only?(scopes) = read_scopes(scopes).exclude?("write")

    # An empty SCOPES= is usually an unset shell variable, and must not come to mean "write".
    #: (String?) -> Array[String]
    def self.read_scopes(given)
      known = %w[read write]
      scopes = given ? given.downcase.tr(",", " ").split : known
      return scopes if scopes.any? && (scopes - known).empty?

      raise Misuse, "Scopes must be SCOPES=read, SCOPES=write or SCOPES=read,write, not #{given.inspect}."
    end
  end
end
