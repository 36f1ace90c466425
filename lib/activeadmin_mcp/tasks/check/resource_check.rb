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
          records = opener.has?("index") ? IndexCheck.new(self).run : []
          RecordCheck.new(self, records.first).run
        rescue Refusal => e
          add(:page, e.message)
        end

        #: () -> Admin::PageOpener
        def opener = Admin::PageOpener.new(Admin::CallContext.new(@agent), registration, @parent_id)

        # What the block gets from the browser. Nil where that raises or is refused, which is noted if it is `what` a
        # page.
        #: [T] (?String?) { (Browser) -> T } -> T?
        def in_browser(what = nil)
          found = nil #: untyped
          refusal = nil #: untyped
          error = ReportedErrors.last_in do
            found = @agent.in_sandbox(:probe) { yield Browser.new(opener) }
          rescue Refusal => e
            refusal = e
          end
          if what && refusal && refusal.code != "not_authorized"
            add(:page,
                "#{what}: #{(error || refusal.message).truncate(200)}")
          end
          found
        end

        #: (String, **untyped) -> Hash[Symbol, untyped]
        def call(name, **arguments) = ToolProbe.new(@agent, registration, @parent_id).call(name, **arguments)

        #: (Symbol, String, ?String?) -> void
        def add(cause, what, cure = nil) = @findings.add(registration.name, cause, what, cure)

        #: (Symbol, bool) -> void
        def count(kind, works) = @findings.count(registration.name, kind, works:)

        # Notes a tool's failure. The block may know its cause.
        #: (String, Hash[Symbol, untyped]) ?{ () -> [Symbol, String?]? } -> false
        def refused(what, result) # rubocop:disable Naming/PredicateMethod
          cause, cure = yield if block_given? && result[:code] == "invalid_arguments"
          cause ||= result[:code] == "failed" ? :crash : :refused
          reason = { refused: result[:error].delete_prefix("Nothing was run. "), crash: result[:raised] }[cause]
          add(cause, [what, reason&.truncate(300)].compact.join(": "), cure)
          false
        end
      end
    end
  end
end
