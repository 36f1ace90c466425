# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # An index page's tabs. ActiveAdmin answers an unknown one with every row, and `:if` only hides one.
      class Tabs
        # @rbs @opened: OpenPage
        # @rbs @shown: Array[String]?

        # By its id, its label or its method.
        #: (Registration, String) -> untyped
        def self.find(registration, name)
          LooseName.find(name, registration.tabs) { |tab| [tab.id, tab.name, tab.scope_method].grep_v(Proc).compact }
        end

        #: (OpenPage) -> void
        def initialize(opened)
          @opened = opened
        end

        #: () -> Array[String]
        def shown = @shown ||= @opened.registration.tabs.select { |tab| shown?(tab) }.map(&:id)

        # An app that builds the rows itself may never apply one.
        #: () -> String?
        def applied = (@opened.controller.current_scope&.id if @opened.controller.collection_before_scope)

        #: (String) -> String?
        def problem(name)
          tab = Tabs.find(@opened.registration, name)
          return unknown(name) unless tab && shown.include?(tab.id)

          "scope #{tab.id.to_json} was set aside by the app's own code." unless applied == tab.id
        end

        private

        #: (untyped) -> boolish
        def shown?(tab) = @opened.view.call_method_or_exec_proc(tab.display_if_block)

        #: (String) -> String
        def unknown(name)
          names = shown
          choices = names.empty? ? "It has none." : "The choices are: #{names.join(", ")}."
          "scope #{name.truncate(80).to_json} is not a tab of #{@opened.registration.name}. " \
            "#{choices}#{Core.did_you_mean(name, names)}"
        end
      end
    end
  end
end
