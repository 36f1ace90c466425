# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # What a resource lets one user read, for its developer. It opens the pages that `query` and `show` do.
    class ReadableReport
      # @rbs @context: Admin::CallContext
      # @rbs @registration: Admin::Registration

      #: (Admin::CallContext, Admin::Registration) -> void
      def initialize(context, registration)
        @context = context
        @registration = registration
      end

      # What `query` gives, what `show` adds for its first row, and what only the stock CSV export has. Nil if there
      # is no user, or the index is closed to them.
      #: () -> Hash[Symbol, untyped]?
      def as_user
        return unless @context.agent.user

        parent_id = Admin::Reading::NestedResource.new(@context, @registration).sample_parent_id
        Admin::Reading::Index.whole(Admin::PageOpener.new(@context, @registration, parent_id)) do |index|
          query = index.readable.names
          show = first_row(index, parent_id).to_a - query
          { query:, show:, everything: index.readable.everything?, renders: index.renders?,
            lost: lost(index) - query - show }
        end
      rescue Refusal
        nil
      end

      # The most that any page could give.
      #: () -> Array[String]
      def at_most
        Admin::Reading::ReadableAttributes.new(@registration, @context.secrets(@registration)) { :all }.names
      end

      private

      #: (Admin::Reading::Index) -> Array[String]
      def lost(index) = index.stock_export_only? ? at_most : []

      #: (Admin::Reading::Index, String?) -> Array[String]?
      def first_row(index, parent_id)
        id = index.rows.once.first&.to_param or return
        index.opened.opener.if_offered do
          form_fields = Admin::Forms::FormPage.shown_names(id)
          Admin::Reading::RecordPage.open(@context, @registration, id:, parent_id:, form_fields:) do |page|
            page.readable.names
          end
        end
      end
    end
  end
end
