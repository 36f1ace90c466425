# frozen_string_literal: true

module ActiveadminMcp
  # The one list of all that the gem adds to other libraries. Each patch is inert outside a call.
  module Patches
    LOAD_HOOKS = %i[active_record active_job action_mailer active_storage_blob].freeze

    #: () -> void
    def self.install
      # BatchAction does not exist until ActiveAdmin's own before_load hook has run.
      ActiveAdmin.before_load { apply(active_admin.merge(formtastic, helpers)) }
      LOAD_HOOKS.each { |name| ActiveSupport.on_load(name, yield: true) { |base| apply(public_send(name, base)) } }
      # This hook also runs for ActiveAdmin's Devise controllers.
      ActiveSupport.on_load(:active_admin_controller, yield: true) do |controller|
        apply(base_controller(controller)) if controller.name == "ActiveAdmin::BaseController"
      end
      subscribe
    end

    #: (untyped) -> Hash[Module, Array[Module]]
    def self.base_controller(controller) = { controller => [Admin::ControllerHooks, Admin::FormatFallback] }

    #: () -> Hash[Module, Array[Module]]
    def self.active_admin
      { ActiveAdmin::ControllerAction => [Admin::ActionOptions],
        ActiveAdmin::BatchAction => [Admin::ActionOptions],
        ActiveAdmin::DSL => [Admin::Dsl],
        ActiveAdmin::Resource => [Admin::Dsl::Storage],
        ActiveAdmin::Page => [Admin::Dsl::Storage],
        ActiveAdmin::PageController => [Admin::NamespaceVisit::BlankPage],
        ActiveAdmin::ResourceController => [Admin::RenderHooks, Admin::Writing::UpdateTransaction],
        ActiveAdmin::Views::TableFor => [Admin::Reading::Pages::ColumnRecorder::Table],
        ActiveAdmin::Views::AttributesTable => [Admin::Reading::Pages::ColumnRecorder::Attributes],
        Arbre::Element::BuilderMethods => [Admin::Reading::Pages::SecretElements],
        ActiveAdmin::Views::StatusTag => [Admin::Reading::Blocks::HelperHooks::StatusTag],
        Ransack::Search => [Admin::Reading::RansackBypass::Search] }
    end

    #: () -> Hash[untyped, Array[Module]]
    def self.helpers
      { ActionView::Helpers::UrlHelper => [Admin::Reading::Blocks::HelperHooks::Links],
        ActionView::Helpers::NumberHelper => [Admin::Reading::Blocks::HelperHooks::Numbers],
        ActionView::Helpers::FormHelper => [Admin::Html::FormObjects],
        ActionView::Helpers::FormOptionsHelper => [Admin::Html::SecretLabels::Options],
        I18n.singleton_class => [Admin::Reading::Blocks::HelperHooks::Dates] }
    end

    #: () -> Hash[Module, Array[Module]]
    def self.formtastic
      { Formtastic::Inputs::Base::Collections => [Admin::Html::ChoiceLimit::Collections, Admin::Html::SecretLabels],
        Formtastic::Localizer => [Admin::Html::SkippedLabels],
        Formtastic::Inputs::Base::Labelling => [Admin::Html::SkippedLabels::Inputs],
        Formtastic::Inputs::Base::Errors => [Admin::Html::SkippedLabels::Errors],
        Formtastic::Inputs::Base::Timeish => [Admin::Html::SkippedLabels::DateParts],
        ActionView::Helpers::DateTimeSelector => [Admin::Html::SkippedOptions],
        Formtastic::Inputs::Base::Wrapping => [Admin::Html::FormtasticMarks] }
    end

    #: (untyped) -> Hash[Module, Array[Module]]
    def self.active_record(base)
      { ActiveRecord.singleton_class => [Effects::SandboxPatches::DeferredJobs],
        base => [Effects::Observers::Loads, Admin::Writing::Assignment::RecordHooks],
        ActiveRecord::Relation => [Admin::SecretReads::Relations],
        ActiveRecord::Associations::HasManyAssociation => [Admin::Writing::Assignment::AssociationHooks],
        ActiveRecord::Associations::HasManyThroughAssociation => [Effects::Links::Association],
        ActiveRecord::ConnectionAdapters::AbstractAdapter =>
          [Effects::Observers::Statements, Effects::Observers::MatchedRows, Effects::SandboxPatches::Connections] }
    end

    #: (untyped) -> Hash[Module, Array[Module]]
    def self.active_job(base)
      { ActiveJob::Enqueuing => [Effects::Observers::Jobs],
        base.singleton_class => [Effects::SandboxPatches::Jobs] }
    end

    #: (untyped) -> Hash[Module, Array[Module]]
    def self.action_mailer(_base) = { Mail::Message => [Effects::SandboxPatches::Mails] }

    #: (untyped) -> Hash[Module, Array[Module]]
    def self.active_storage_blob(base) = { base => [Effects::SandboxPatches::Files] }

    # What goes through the libraries' own callbacks and notifications.
    #: () -> void
    def self.subscribe
      ActiveSupport.on_load(:active_record, yield: true) do |base|
        Effects::Observers.add_callbacks(base)
        Admin::Writing::Assignment.add_callbacks(base)
      end
      ActiveSupport.on_load(:action_mailer, yield: true) { |base| base.register_observer(Effects::Observers::Mails) }
      ActiveSupport::Notifications.subscribe("enqueue_all.active_job") { |event| Effects::Observers.enqueued(event) }
      ActiveSupport::Notifications.subscribe("sql.active_record", Deadline::Statements)
      %i[active_record_mysql2adapter active_record_trilogyadapter].each do |adapter|
        ActiveSupport.on_load(adapter, yield: true) { ActiveRecord.query_transformers |= [Deadline::StatementLimit] }
      end
    end

    #: (Hash[Module, Array[Module]]) -> void
    def self.apply(patches) = patches.each { |target, modules| modules.each { |patch| target.prepend(patch) } }
    private_class_method :subscribe, :apply
  end
end
