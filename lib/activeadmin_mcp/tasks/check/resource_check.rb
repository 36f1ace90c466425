# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # The check of one resource: what its parts share, and the order in which they run.
      class ResourceCheck
        # @rbs @agent: Admin::Agent
        # @rbs @findings: Findings
        # @rbs @parent_id: String?

        attr_reader :registration #: Admin::Registration

        #: (Admin::Agent, Admin::Registration, Findings) -> void
        def initialize(agent, registration, findings)
          @agent = agent
          @registration = registration
          @findings = findings
        end

        #: () -> void
        def run
          @parent_id = Admin::Reading::NestedResource.new(Admin::CallContext.new(@agent), registration).sample_parent_id
          description = call("describe_resource")
          add(:crash, "describe_resource") if description[:code] == "failed"
          records = opener.has?("index") ? IndexCheck.new(self).run : []
          RecordCheck.new(self, records.first).run
        rescue Refusal => e
          add(:page, e.message)
        end

        #: () -> Admin::PageOpener
        def opener = Admin::PageOpener.new(Admin::CallContext.new(@agent), registration, @parent_id)

        # What the block gets from the browser. Nil where that raises or is refused, which is noted if it is `what` a page.
        #: [T] (?String?) { (Browser) -> T } -> T?
        def in_browser(what = nil)
          contained { yield Browser.new(opener) }
        rescue Refusal => e
          add(:page, what) if what && e.code == "failed"
          nil
        end

        # A tool's result, before it is cut to size.
        #: (String, **untyped) -> Hash[Symbol, untyped]
        def call(name, **arguments)
          tool = Admin::Catalog.current.built_ins.find { |one| one.tool_name == name }
          json = JSON.generate({ resource: registration.name, parent_id: @parent_id, **arguments }.compact)
          run = tool.prepare(Admin::CallContext.new(@agent), Tools::Arguments.new(tool.index, json), Admin::Writing::Checkpoint.closed)
          contained { run.perform }
          run.result.data
        end

        #: (Symbol, String, ?String?) -> void
        def add(cause, what, cure = nil) = @findings.add(registration.name, cause, what, cure)

        #: (Symbol, bool) -> void
        def count(kind, works) = @findings.count(registration.name, kind, works:)

        # Notes a tool's failure. The block may know its cause.
        #: (String, Hash[Symbol, untyped]) ?{ () -> [Symbol, String?]? } -> false
        def refused(what, result)
          cause, cure = yield if block_given? && result[:code] == "invalid_arguments"
          cause ||= result[:code] == "failed" ? :crash : :refused
          add(cause, cause == :refused ? "#{what}: #{result[:error].delete_prefix("Nothing was run. ").truncate(200)}" : what, cure)
          false
        end

        private

        # Each in a probe of its own, since on PostgreSQL a statement that fails breaks its transaction.
        #: [T] () { () -> T } -> T
        def contained(&work) = @agent.in_sandbox(:probe) { work.call }
      end
    end
  end
end
