# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # What a trial answers for the record that a `belongs_to` names: it can be named and linked to, and no more.
        class LinkedRecord
          # @rbs @model: untyped
          # @rbs @trial: Trial

          #: (Trial, untyped) -> untyped
          def self.build(trial, model)
            listener = new(trial, model)
            record = TrackedRecord.build(model, {}, listener)
            (ActiveAdmin.application.display_name_methods - model.reflections.keys.map(&:to_sym)).each do |name|
              record.define_singleton_method(name) { |*| trial.marks.take(:text) } if record.respond_to?(name)
            end
            record
          end

          #: (Trial, untyped) -> void
          def initialize(trial, model)
            @trial = trial
            @model = model
          end

          #: (String) -> TrackedText
          def read(name) = @trial.text(name == @model.primary_key ? :foreign_key : :text)

          #: () -> String
          def key = @trial.marks.take(:foreign_key)

          #: (?untyped) -> bot
          def stop(_what = nil) = @trial.stop

          alias read_raw stop
          alias follow stop
        end
      end
    end
  end
end
