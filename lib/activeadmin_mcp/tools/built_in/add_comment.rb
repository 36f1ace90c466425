# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class AddComment < Write
        # @rbs @comment: untyped
        # @rbs @record: untyped

        DESCRIPTION = "Add a comment to a record's page, in this user's name."
        PARAMS = { **RESOURCE, **ID, body: { required: true, hint: "The comment's text" }, **PARENT }.freeze

        #: (Admin::Registration) -> String?
        def self.obstacle(registration) = Admin::Writing::Commenting.new(registration).obstacle

        #: () -> bool
        def self.previews? = false

        private

        #: (untyped) -> boolish
        def offered_on?(controller) = Admin::Writing::Commenting.new(registration).offered?(controller)

        # The visit is to the comments' controller, and a comment does not change its record.
        #: (untyped) -> untyped
        def find(_controller) = @record

        #: (untyped, Array[untyped], ?Array[String?]) -> Safeguards::Proposal
        def propose(controller, _records, more = []) = super(controller, [@record], more)

        #: () -> Hash[Symbol, untyped]
        def answer
          commenting = Admin::Writing::Commenting.new(registration)
          target = commenting.comments || registration
          form = { target.config.param_key.to_s => fields(commenting) }
          submission = submission({}, target:, action: "create", form:)
          run(submission, -> { [] }) { @comment = submission.created&.then { |comment| Records::Stored.copy(comment) } }
          check_outcome(submission) { not_added(submission.errors) unless @comment }
          { result: { id: Records::Value.encode(@comment.id) } }
        end

        # ActiveAdmin's own action would take a comment on any record at all.
        #: (Admin::Writing::Commenting) -> Hash[String, String]
        def fields(commenting)
          @record = Deadline.enforce do
            Admin::Reading::Shown.open(@reader, registration, id: @arguments.fetch("id"), parent_id:) do |shown|
              next shown.record if commenting.offered?(shown.stop.controller)

              raise Refusal.new(:not_authorized, "This user may not comment. Nothing was run.")
            end
          end
          { "resource_type" => ActiveAdmin::Comment.resource_type(@record), "resource_id" => @record.id.to_s,
            "body" => @arguments.fetch("body") }
        end

        #: (Array[String]) -> Refusal
        def not_added(errors)
          Refusal.new(errors.any? ? :validation_failed : :refused, "The comment was not added.", errors)
        end
      end
    end
  end
end
