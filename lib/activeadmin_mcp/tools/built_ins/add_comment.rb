# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class AddComment < BuiltIn
        BODY = { body: { required: true, read_as: :text } }.freeze

        declare "Comment on a record.",
                position: 100, view: true, page: :show, writes: true, params: Params[:resource, :id, BODY, :parent]

        #: (Admin::Registration) -> String?
        def self.obstacle(registration) = Admin::Gates::Commenting.new(registration).obstacle

        #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
        def self.offered?(visit, registration, _record = nil)
          Admin::Gates::Commenting.new(registration).offered?(Admin::UndispatchedController.build(visit, registration,
                                                                                                  action: "show"))
        end

        private

        #: () -> Result
        def call
          submission = Deadline.enforce { record_page { |page| submission_for(page) } }
          comment, done = execute(submission) { |run| submission.created(run)&.then { |made| Records::Stored.copy(made) } }
          submission.check(done) { not_added(submission.errors(done)) unless comment }
          Result.new({ id: Records::Value.encode(comment.id) }, verbatim: %i[id])
        end

        # ActiveAdmin's own action would take a comment on any record at all.
        #: (Admin::Reading::RecordPage) -> Admin::Writing::CommentSubmission
        def submission_for(page)
          unless Admin::Gates::Commenting.new(registration).offered?(page.opened.controller)
            raise Refusal.new(:not_authorized, "This user may not comment. Nothing was run.")
          end

          Admin::Writing::CommentSubmission.new(page.opened.opener, page.record, params.fetch("body"))
        end

        #: (Array[String]) -> Refusal
        def not_added(errors)
          Refusal.new(errors.any? ? :validation_failed : :refused, "The comment was not added.", errors)
        end
      end
    end
  end
end
