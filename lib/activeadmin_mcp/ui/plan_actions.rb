# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The MCP page's actions for plans: watching and stopping an agent's, and making and running a person's own undo.
    module PlanActions
      # A person's request is kept short, so that the page can show progress and be stopped.
      WORK_SECONDS = 3

      #: () -> void
      def plan
        found = find_mine(Plan)
        found ? show_plan(found) : show_missing
      end

      #: () -> void
      def progress
        plan = find_mine(Plan) or return head(:not_found)
        no_store
        render json: PlanView.new(plan, mcp_user, request).progress
      end

      #: () -> void
      def stop_plan = change_plan { |plan| plan.stop(Plan::BY_PERSON) }

      #: () -> void
      def release_plan = change_plan(&:release)

      # It only plans, so that the person sees what would be restored.
      #: () -> void
      def undo
        kind, model = params.key?(:plan_id) ? ["plan", Plan] : ["call", Call]
        row = find_mine(model, :"#{kind}_id")
        person = row && Person.at(row.place, mcp_user, request)
        return show_missing unless person&.may_write?

        plan = Calls::Plans::Undo.new(person, kind, row.id).create_plan
        Calls::Plans::Checker.new(plan, person).run(work_period)
        redirect_to({ action: :plan, id: plan.id }, status: :see_other)
      rescue Refusal => e
        show_notice("plan.no_undo", reason: e.details.join(" ").presence || e.message)
      end

      # Goes on checking, or else runs it. The press stands for any approval that its items need.
      #: () -> void
      def run_plan
        change_plan do |plan|
          person = PlanView.new(plan, mcp_user, request).runner or next
          plan.keep_alive
          next Calls::Plans::Checker.new(plan, person).run(work_period) unless plan.checked_at

          Calls::Plans::Runner.new(plan, person).run(work_period) if plan.started_at || params[:start]
        end
      end

      private

      #: (Plan) -> void
      def show_plan(plan)
        view = PlanView.new(plan, mcp_user, request, page: mcp_page_number, only: params[:only])
        show("plan", Wording.t(plan.undo? ? "plan.undo_title" : "plan.title"), view:)
      end

      #: () { (Plan) -> void } -> void
      def change_plan
        plan = find_mine(Plan) or return show_missing
        yield plan
        request.xhr? ? head(:no_content) : redirect_to({ action: :plan, id: plan.id }, status: :see_other)
      end

      #: () -> Calls::Plans::WorkPeriod
      def work_period = Calls::Plans::WorkPeriod.new([WORK_SECONDS, *ActiveadminMcp.config.limits.work_seconds].min)
    end
  end
end
