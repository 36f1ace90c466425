# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Everything that the gem adds to ActiveAdmin's classes.
    module Patches
      #: () -> void
      def self.install
        # BatchAction does not exist until ActiveAdmin's own before_load hook has run.
        ActiveAdmin.before_load do
          ActiveAdmin::ControllerAction.prepend(ActionOptions)
          ActiveAdmin::BatchAction.prepend(ActionOptions)
          ActiveAdmin::DSL.include(Dsl)
          ActiveAdmin::Resource.include(Dsl::Storage)
          ActiveAdmin::Page.include(Dsl::Storage)
          ActiveAdmin::ResourceController.prepend(Reading::Stop::ControllerHooks, Writing::UpdateTransaction)
          hook_forms
          Ransack::Search.prepend(Reading::HeldFilters::Search)
          ActiveAdmin::Views::TableFor.prepend(Reading::Pages::Sketch::Table)
          ActiveAdmin::Views::AttributesTable.prepend(Reading::Pages::Sketch::Attributes)
        end

        ActiveSupport.on_load(:active_record, yield: true) { |base| Writing::Assignment.install(base) }

        # This hook also runs for ActiveAdmin's Devise controllers.
        ActiveSupport.on_load(:active_admin_controller, yield: true) do |controller|
          controller.prepend(Visit::ControllerHooks) if controller.name == "ActiveAdmin::BaseController"
        end
      end

      #: () -> void
      def self.hook_forms
        Formtastic::Inputs::Base::Collections.prepend(Forms::ChoiceLimit::Collections)
        Formtastic::Inputs::Base::Wrapping.prepend(Forms::FormtasticMarks)
        Formtastic::Localizer.prepend(Forms::Untranslated)
        Formtastic::Inputs::Base::Labelling.prepend(Forms::Untranslated::Labels)
        Formtastic::Inputs::Base::Timeish.prepend(Forms::Untranslated::PartLabels)
      end
    end
  end
end
