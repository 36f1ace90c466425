# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A form's plain attributes, put on a record that is never saved, to hear its validations. Lists, children and
      # files are left out, since assigning them runs callbacks.
      class TrialAssignment
        # @rbs @filled: Forms::FilledForm
        # @rbs @visit: Visit

        INVALID = "The record would not be valid. Correct what details names."

        #: (Forms::FilledForm, Visit) -> void
        def initialize(filled, visit)
          @filled = filled
          @visit = visit
        end

        # `earlier` is UpdateReversal's, for the fields that an undo must bring back.
        #: (Hash[String, untyped]?) -> void
        def check(earlier)
          record = assigned
          check_restored(record, earlier) if earlier
          messages = record && @filled.changes? ? problems(record) : []
          raise Refusal.new(:validation_failed, INVALID, messages) if messages.any?
        end

        private

        #: () -> Forms::FilledFieldset
        def inside = @filled.inside

        #: () -> bool
        def update? = inside.fieldset.saved?

        #: (Forms::Field) -> bool
        def plain?(field)
          field.storage.assignable? && field.input.kind != :file && !field.storage.is_a?(Records::FieldStorage::Links)
        end

        # Nil if a writer raises, which the app's own code may keep it from in the real call.
        #: () -> untyped
        def assigned
          record = update? ? Records::Stored.copy(@filled.page.record) : new_record
          fields = update? ? inside.values.keys : inside.fieldset.fields
          names = fields.select { |field| plain?(field) && !field.lock }.map(&:name)
          params = inside.params.select { |key, _| names.include?(key.sub(Html::Input::PART, "")) }
          Assignment.new(@filled, @visit).during { record&.assign_attributes(params) }
          record
        rescue Refusal
          raise
        rescue AppError => e
          AppError.expect(e)
        end

        # As the form's page has built it, with what its scope and its parent give.
        #: () -> untyped
        def new_record
          built = Admin.undecorate(@filled.page.opened.controller.try(:get_resource_ivar)) if @filled.page.markup
          built if built.is_a?(ActiveRecord::Base) && built.new_record?
        end

        #: (untyped) -> Array[String]
        def problems(record)
          return [] if record.valid?

          record.errors.objects.reject { |error| judged?(error) }.each { |error| record.errors.objects.delete(error) }
          Effects::ValidationMessages.of(record)
        rescue AppError => e
          AppError.expect(e) || []
        end

        # The rest wait for the real call, in which they may be cured.
        #: (untyped) -> bool
        def judged?(error)
          return !app_assigns? && all_assigned? if error.attribute == :base

          fields = app_assigns? ? inside.values.keys : inside.fieldset.fields
          fields.any? { |field| plain?(field) && field.storage.names.include?(error.attribute.to_s) }
        end

        #: () -> bool
        def all_assigned? = inside.children.empty? && inside.values.keys.all? { |field| plain?(field) }

        # Whether the controller has code of its own between the params and the save.
        #: () -> bool
        def app_assigns?
          action = update? ? "update" : "create"
          controller = @visit.controller
          controller.callbacks_before?(action) ||
            [action, "#{action}_resource", "save_resource", "build_resource"].any? { |one| controller.overrides?(one) }
        end

        # What a form showed may have been a mask, which must not take the value's place.
        #: (untyped, Hash[String, untyped]) -> void
        def check_restored(record, earlier)
          lost = inside.values.keys.reject { |field| field.told? && restored?(record, field, earlier[field.name].to_a) }
          return if lost.empty?

          raise Refusal.new(:not_available, "The form cannot give #{lost.map(&:name).to_sentence} the earlier value.")
        end

        #: (untyped, Forms::Field, Array[untyped]) -> boolish
        def restored?(record, field, earlier)
          digest, verbatim = earlier
          return true if !plain?(field) || (verbatim && field.verbatim?)

          record && Records::Baseline.field(record, field.name) == digest
        end
      end
    end
  end
end
