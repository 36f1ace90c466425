# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # An index page's tabs. ActiveAdmin answers an unknown one with every row, and `:if` only hides one.
      class Tabs
        # @rbs @stop: Stop

        # By its id, or else by its label or method, in any letter case.
        #: (Registration, String) -> untyped
        def self.find(registration, name)
          alike = registration.tabs.select do |tab|
            [tab.id, tab.name, tab.scope_method].grep_v(Proc).compact.any? { |known| loosely(known) == loosely(name) }
          end
          registration.tabs.find { |tab| tab.id == name } || (alike.first if alike.one?)
        end

        #: (untyped) -> String
        def self.loosely(name) = name.to_s.downcase.gsub(/[[:space:]_-]+/, "_")

        #: (Stop) -> void
        def initialize(stop)
          @stop = stop
        end

        #: () -> Array[String]
        def shown = @stop.registration.tabs.select { |tab| shown?(tab) }.map(&:id)

        # An app that builds the rows itself may never apply one.
        #: () -> String?
        def applied = (@stop.controller.send(:current_scope)&.id if @stop.controller.send(:collection_before_scope))

        #: (String) -> String?
        def problem(name)
          tab = Tabs.find(@stop.registration, name)
          return unknown(name) unless tab && shown?(tab)

          "scope #{tab.id.to_json} was set aside by the app's own code." unless applied == tab.id
        end

        private

        #: (untyped) -> boolish
        def shown?(tab) = @stop.view.call_method_or_exec_proc(tab.display_if_block)

        #: (String) -> String
        def unknown(name)
          names = shown
          choices = names.empty? ? "It has none." : "The choices are: #{names.join(", ")}."
          "scope #{name.truncate(80).to_json} is not a tab of #{@stop.registration.name}. " \
            "#{choices}#{Core.did_you_mean(name, names)}"
        end
      end
    end
  end
end
