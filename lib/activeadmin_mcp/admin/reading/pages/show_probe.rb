# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # What a resource's show page offers this user, whichever the record. It is opened on a blank
        # record that ends the visit if a guard or a policy so much as looks at it.
        class ShowProbe
          # @rbs @covers: bool?
          # @rbs @own_title: bool?
          # @rbs @index: OpenPage?
          # @rbs @read_id: bool?
          # @rbs @registration: Registration
          # @rbs @opener: PageOpener
          # @rbs @verdict: Symbol?

          # The app's own finder may not find every row.
          FINDERS = %i[resource find_resource].freeze

          # `index` is the open index page, if this user has one.
          #: (PageOpener, ?OpenPage?) -> void
          def initialize(opener, index = nil)
            @opener = opener
            @index = index
            @registration = opener.registration
          end

          # Whether every row of the index has a stock show page that this user can open.
          #: () -> bool
          def hands_everything? = !@registration.curates?(:show) && verdict == :stock && renders?

          # Whether some rows may have one.
          #: () -> bool
          def stock_for_some? = %i[stock depends].include?(verdict) && renders?

          # Whether this user can open it without anything looking at the record.
          #: () -> bool
          def every_record? = %i[stock curated].include?(verdict) && @covers == true

          # Whether every row's page is headed by the record's name.
          #: () -> bool
          def named_in_title?
            every_record? && !@own_title && @registration.config.get_page_presenter(:show)&.[](:title).nil?
          end

          #: () -> bool
          def some_record? = verdict != :refused

          private

          # With no row to try it on, there is none to give away either.
          #: () -> bool
          def renders?
            check = RenderCheck.new(@opener, "show")
            return true if check.passed? || !@index&.dispatched?

            row = @index&.then { |index| index.page&.take }
            row.nil? || renders_with?(row.to_param, check)
          end

          # A report's line may have no id, and so no page.
          #: (String?, RenderCheck) -> bool
          def renders_with?(id, check)
            return false if id.blank?

            opened = @opener.if_offered do
              @opener.open("show", id:) do |opened|
                opened.reach { RecordLookup.record(opened.controller, id) }
                ShowPage.stock?(opened) && check.pass?(opened)
              end
            end
            opened || false
          rescue Refusal => e
            e.code == "timeout" ? raise : false
          end

          #: () -> Symbol
          def verdict = @verdict ||= @opener.has?("show") ? probe : :refused

          #: () -> Symbol
          def probe
            blank = BlankRecord.new(@registration.model).tripwire or return :depends
            prepare = ->(controller) { preset(controller, blank) }
            @opener.open("show", id: "0", prepare:) { |opened| opened.reach { judge(opened) } }
          rescue Refusal => e
            blank&.mcp_looked_at || @read_id || e.code == "not_found" ? :depends : :refused
          end

          #: (Controller, untyped) -> void
          def preset(controller, blank)
            decorator = @registration.config.decorator_class
            controller.set_resource_ivar(decorator ? decorator.new(blank) : blank)
            # A guard may look the record up for itself.
            controller.watch_param("id") { @read_id = true }
          end

          #: (OpenPage) -> Symbol
          def judge(opened)
            controller = opened.controller
            subject = by_the_rule_of_the_index?(controller) ? @registration.model : controller.resource
            return :refused unless controller.authorized?(:read, subject)
            return :depends if ShowPage.guarded?(@registration)
            return :depends if @read_id || FINDERS.any? { |name| controller.overrides?(name) }

            index = @index
            @covers = index.nil? || opened.covers?(index)
            @own_title = !controller[:page_title].nil?
            ShowPage.stock?(opened) && @covers ? :stock : :curated
          end

          # CanCanCan scopes the index by the very rule that it checks each record against.
          #: (Controller) -> bool
          def by_the_rule_of_the_index?(controller)
            # By name, since loading that class needs the gem.
            adapter = controller.active_admin_authorization.class.name
            adapter == "ActiveAdmin::CanCanAdapter" && @registration.config.decorator_class.nil?
          end
        end
      end
    end
  end
end
