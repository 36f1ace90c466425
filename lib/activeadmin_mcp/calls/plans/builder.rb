# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # A new plan, whose items are stored a few hundred at a time.
      class Builder
        # @rbs @plan: Plan
        # @rbs @rows: Array[Hash[Symbol, untyped]]
        # @rbs @uploads: Set[untyped]

        ROWS_PER_STATEMENT = 250

        attr_reader :count #: Integer

        # The block adds the items. An undo has no `tool`. The plan is nobody's until it is whole, so that no other
        # request can check or run a part of it.
        #: (Admin::Agent, String?) { (Builder) -> void } -> Plan
        def self.create(agent, tool, &block)
          plan = Plan.create!(**Record.user_columns(agent.user), token_id: agent.token&.id, owner: "",
                                                                 place: agent.place, tool:,
                                                                 expires_at: Time.now + Plan::LIFE)
          new(plan).tap(&block).finish(agent.identity)
        rescue Refusal
          plan&.items&.delete_all
          plan&.delete
          raise
        end

        #: (Plan) -> void
        def initialize(plan)
          @plan = plan
          @rows = []
          @count = 0
          @uploads = Set.new
        end

        # `arguments` are JSON text. An item with a `problem` is never checked.
        #: (String, String, ?details: Hash[String, untyped]?, ?undoes_id: untyped, ?problem: untyped) -> void
        def add(tool, arguments, details: nil, undoes_id: nil, problem: nil)
          @rows << { plan_id: @plan.id, position: @count += 1, tool:, arguments: Cipher.encrypt(arguments),
                     details: details && Cipher.seal(details), undoes_id:, state: problem ? "problem" : "unchecked",
                     problem: problem && Cipher.seal(problem) }
          @uploads.merge(arguments.scan(StoredFile::UPLOAD_KEY))
          store if @rows.size == ROWS_PER_STATEMENT
        end

        #: (String) -> Plan
        def finish(owner)
          store
          @plan.update_columns(items_count: count, owner:, upload_keys: @uploads.to_a.presence)
          @plan.tap { |plan| plan.keep_alive if plan.upload_keys }
        end

        private

        #: () -> void
        def store
          PlanItem.insert_all!(@rows, returning: false) if @rows.any?
          @rows = []
        end
      end
    end
  end
end
