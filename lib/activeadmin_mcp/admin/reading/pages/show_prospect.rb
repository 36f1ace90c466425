# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # What a resource's show page offers this user, whichever the record. It is opened on a blank
        # record that ends the visit if a guard or a policy so much as looks at it.
        class ShowProspect
          # @rbs @registration: Registration
          # @rbs @tour: Tour
          # @rbs @verdict: Symbol?

          #: (Tour) -> void
          def initialize(tour)
            @tour = tour
            @registration = tour.registration
          end

          # Whether every row of the index has a stock show page that this user can open.
          #: () -> bool
          def hands_everything? = @registration.config.get_page_presenter(:show)&.block.nil? && verdict == :stock

          #: () -> bool
          def some_record? = verdict != :refused

          private

          #: () -> Symbol
          def verdict = @verdict ||= @tour.has?("show") ? probe : :refused

          #: () -> Symbol
          def probe
            blank = Gates::BlankRecord.new(@registration.model).tripwire or return :depends
            decorator = @registration.config.decorator_class
            prepare = ->(controller) { controller.send(:set_resource_ivar, decorator ? decorator.new(blank) : blank) }
            @tour.open("show", id: "0", prepare:) { |stop| stop.reach { judge(stop) } }
          rescue Refusal => e
            blank&.mcp_looked_at || e.code == "not_found" ? :depends : :refused
          end

          #: (Stop) -> Symbol
          def judge(stop)
            controller = stop.controller
            subject = by_the_rule_of_the_index?(controller) ? @registration.model : controller.send(:resource)
            return :refused unless controller.send(:authorized?, :read, subject)

            ShowPage.stock?(stop) ? :stock : :curated
          end

          # CanCanCan scopes the index by the very rule that it checks each record against.
          #: (untyped) -> bool
          def by_the_rule_of_the_index?(controller)
            # By name, since loading that class needs the gem.
            adapter = controller.send(:active_admin_authorization).class.name
            adapter == "ActiveAdmin::CanCanAdapter" && @registration.config.decorator_class.nil?
          end
        end
      end
    end
  end
end
