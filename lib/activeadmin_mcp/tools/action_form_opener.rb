# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # Opens an action's form for describe_form, which need not be told a record or a tab to show it on.
    class ActionFormOpener
      # @rbs @context: Admin::CallContext
      # @rbs @registration: Admin::Registration
      # @rbs @tool: Admin::ExposedAction

      # How many of the index's rows are tried, for one that has the form.
      MOST_TRIED = 25

      #: (Admin::CallContext, Admin::ExposedAction) -> void
      def initialize(context, tool)
        @context = context
        @tool = tool
        @registration = tool.registration
      end

      # `given` may have an `id` and a `parent_id`. Yields from inside the visit.
      #: [T] (Hash[String, untyped]) { (Admin::Forms::Form) -> T } -> T
      def open(given, &)
        refusals = [] #: Array[Refusal]
        places(given).each do |controls|
          return open_at(controls, &)
        rescue Refusal => e
          raise if given.key?("id") || %w[failed timeout invalid_arguments].include?(e.code)

          refusals << e
        end
        raise refusals.find { |one| one.code == "not_available" } || (member? ? no_record : refusals.fetch(0))
      end

      private

      #: () -> bool
      def member? = @tool.action.kind == :member

      #: (Hash[String, untyped]) -> Array[Hash[String, untyped]]
      def places(given)
        if given.key?("id")
          return member? ? [given] : raise(Refusal.invalid_arguments(["id cannot be used: the form has no record."]))
        end

        place = parent(given)
        return sample_ids(place["parent_id"]).map { |id| place.merge("id" => id) } if member?

        @tool.action.batch? ? [place, *@registration.tabs.map { |tab| place.merge("scope" => tab.id) }] : [place]
      end

      #: [T] (Hash[String, untyped]) { (Admin::Forms::Form) -> T } -> T
      def open_at(controls)
        Admin::UrlIds.new(@registration).try_each(Admin::Writing::ActionSubmission.in_url(@tool, controls)) do |ids|
          Admin::Forms::ActionPage.open(@context, @tool, controls, ids) do |page|
            yield Admin::Forms::ActionFormReader.new(page).form
          end
        end
      rescue Admin::NotFound::InUrl
        raise controls.key?("id") ? Admin::NotFound.for_action(@tool, controls) : Admin::NotFound.parent(@registration)
      end

      #: (Hash[String, untyped]) -> Hash[String, untyped]
      def parent(given)
        return given if given.key?("parent_id") || !@registration.needs_parent?

        nested = Admin::Reading::NestedResource.new(@context, @registration) if @registration.active_record?
        { "parent_id" => nested&.sample_parent_id || raise(Refusal.invalid_arguments(["parent_id is required."])) }
      end

      #: (String?) -> Array[String]
      def sample_ids(parent_id)
        return [] unless @registration.active_record?

        opener = Admin::PageOpener.new(@context, @registration, parent_id)
        opener.if_offered do
          Admin::Reading::Index.whole(opener) do |index|
            index.lists_records? ? index.rows.page(order: [], offset: 0, limit: MOST_TRIED).map(&:to_param) : []
          end
        end.to_a
      end

      #: () -> Refusal
      def no_record = Refusal.new(:not_found, "No #{@registration.label} with this form was found. Give an id.")
    end
  end
end
