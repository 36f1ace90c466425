# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A new comment on a record that this user has open. It goes to the namespace's own resource for comments.
      class CommentSubmission < RecordSubmission
        # @rbs @body: String
        # @rbs @record: untyped

        #: (PageOpener, untyped, String) -> void
        def initialize(opener, record, body)
          super(opener, "create", {})
          @record = record
          @body = body
        end

        #: () -> Registration
        def registration = Gates::Commenting.new(@opener.registration).comments || @opener.registration

        # A comment does not change its record.
        #: (Controller) -> Array[untyped]
        def admit(_controller) = []

        #: (Controller) -> untyped
        def readmit(_controller) = @record

        #: (Controller, Array[untyped]) -> PendingWrite
        def proposal(controller, _records)
          own = @opener.registration
          preview = ChangePreview.new(controller, own, [@record])
          PendingWrite.new(controller, preview, [@record], [own.confirm_of("add_comment")])
        end

        private

        #: () -> Hash[String, untyped]
        def form
          { registration.config.param_key.to_s => { "resource_type" => ActiveAdmin::Comment.resource_type(@record),
                                                    "resource_id" => @record.id.to_s, "body" => @body } }
        end
      end
    end
  end
end
