# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # What a resource's show page offers this user, whichever the record. It is opened on a blank
        # record that ends the visit if a guard or a policy so much as looks at it.
        class ShowProspect
          # @rbs @index: Stop?
          # @rbs @read_id: bool?
          # @rbs @registration: Registration
          # @rbs @tour: Tour
          # @rbs @verdict: Symbol?

          # The app's own finder may not find every row.
          FINDERS = %i[resource find_resource].freeze

          # `index` is the stop at the index page, if this user has one.
          #: (Tour, ?Stop?) -> void
          def initialize(tour, index = nil)
            @tour = tour
            @index = index
            @registration = tour.registration
          end

          # Whether every row of the index has a stock show page that this user can open.
          #: () -> bool
          def hands_everything? = !@registration.curates?(:show) && verdict == :stock && renders?

          # Whether some rows may have one.
          #: () -> bool
          def stock_for_some? = %i[stock depends].include?(verdict) && renders?

          #: () -> bool
          def some_record? = verdict != :refused

          private

          # With no row to try it on, there is none to give away either.
          #: () -> bool
          def renders?
            check = RenderCheck.new(@tour, "show")
            return true if check.passed? || !@index&.dispatched?

            row = @index&.then { |index| index.page&.take }
            row.nil? || renders_with?(row.to_param, check)
          end

          #: (String, RenderCheck) -> bool
          def renders_with?(id, check)
            opened = @tour.if_offered do
              @tour.open("show", id:) do |stop|
                stop.reach { Gates::Lookup.record(stop.controller, id) }
                ShowPage.stock?(stop) && check.pass?(stop)
              end
            end
            opened || false
          rescue Refusal => e
            e.code == "timeout" ? raise : false
          end

          #: () -> Symbol
          def verdict = @verdict ||= @tour.has?("show") ? probe : :refused

          #: () -> Symbol
          def probe
            blank = Gates::BlankRecord.new(@registration.model).tripwire or return :depends
            prepare = ->(controller) { preset(controller, blank) }
            @tour.open("show", id: "0", prepare:) { |stop| stop.reach { judge(stop) } }
          rescue Refusal => e
            blank&.mcp_looked_at || @read_id || e.code == "not_found" ? :depends : :refused
          end

          #: (untyped, untyped) -> void
          def preset(controller, blank)
            decorator = @registration.config.decorator_class
            controller.send(:set_resource_ivar, decorator ? decorator.new(blank) : blank)
            # A guard may look the record up for itself.
            on_read = ->(key) { @read_id ||= key.to_s == "id" }
            watcher = Module.new { define_method(:[]) { |key| super(key).tap { on_read.call(key) } } }
            controller.define_singleton_method(:params) { super().extend(watcher) }
          end

          #: (Stop) -> Symbol
          def judge(stop)
            controller = stop.controller
            subject = by_the_rule_of_the_index?(controller) ? @registration.model : controller.send(:resource)
            return :refused unless controller.send(:authorized?, :read, subject)
            return :depends if @read_id || FINDERS.any? { |name| Admin.overridden?(controller, name) }

            index = @index
            ShowPage.stock?(stop) && (index.nil? || stop.covers?(index)) ? :stock : :curated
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
