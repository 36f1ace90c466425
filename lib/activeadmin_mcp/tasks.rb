# frozen_string_literal: true

require_relative "tasks/doctor"
require_relative "tasks/resource_report"
require_relative "tasks/storage_report"
require_relative "tasks/tool_table"

module ActiveadminMcp
  # What the rake tasks print.
  module Tasks
    # A mistake in how a task was run, which needs no backtrace.
    class Misuse < StandardError; end

    #: (as: String?, format: String?) -> String
    def self.tools(as:, format:)
      catalog = Catalog.current
      listing = as ? Tools::Listing.new(agent(find_user(as))).answer : every_tool(catalog)
      case format&.strip&.downcase
      when "json" then JSON.pretty_generate(JSON.parse(listing))
      when "table", nil then ToolTable.new(JSON.parse(listing).fetch("tools")).to_s
      else raise Misuse, "FORMAT must be table or json, not #{format}."
      end
    end

    #: (as: String?, name: String?, scopes: String?) -> String?
    def self.token(as:, name:, scopes:)
      raise Misuse, "Say whose token this is, with AS=<email or id>." unless as

      token = ApiToken.new({ user: find_user(as), name: name || "Command line", scopes: }.compact)
      token.save ? token.raw_token : raise(Misuse, "#{token.errors.full_messages.to_sentence}.")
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
      doomed.map { |name, rows| "Deleted #{name}: #{rows.in_batches.delete_all}" }.join("\n")
    end

    #: () -> Hash[String, untyped]
    def self.unused_oauth
      { "dead OAuth codes and tokens" => Credential.dead, "dead OAuth grants" => Credential.dead_grants,
        "unused OAuth clients" => Client.unused }
    end

    #: (Catalog) -> String
    def self.every_tool(catalog)
      everyone = agent(nil)
      tools = [*Tools::BuiltIn.all, *catalog.tools.select { |tool| everyone.may_use?(tool) }]
      catalog.toolset.list(tools.to_h { |tool| [tool.index, nil] })
    end

    # A task has no request, so it comes from loopback to the host in the app's URL options.
    #: (untyped) -> Access::Agent
    def self.agent(user)
      routes = Rails.application.routes
      url = ActionDispatch::Http::URL.full_url_for({ host: "localhost", **routes.default_url_options })
      request = ActionDispatch::Request.new(Rack::MockRequest.env_for(url, "REMOTE_ADDR" => "127.0.0.1"))
      Access::Agent.new(user:, request:)
    end

    #: (String) -> untyped
    def self.find_user(who)
      model = ActiveadminMcp.config.user_class.constantize
      users = who.include?("@") ? by_email(model, who.strip) : by_id(model, who.strip)
      raise Misuse, "No #{model.name} has the email or id #{who}." if users.empty?
      raise Misuse, "Several users have the email #{who}. Give an id instead." unless users.one?

      users.first
    end

    #: (untyped, String) -> Array[untyped]
    def self.by_email(model, email)
      column = (%w[email email_address] & model.column_names).first or return []
      model.where(model.arel_table[column].lower.eq(email.downcase)).first(2)
    end

    # Active Record would read "1st" as 1.
    #: (untyped, String) -> Array[untyped]
    def self.by_id(model, id) = model.where(model.primary_key => id).select { |user| user.id.to_s.casecmp?(id) }
  end
end
