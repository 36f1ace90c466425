# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # The form that ActiveAdmin 3's script makes of a batch action's `form:`.
      module BatchDialog
        #: (untyped, Hash[String, untyped]) -> String
        def self.draw(view, inputs)
          fields = inputs.map { |name, kind| view.tag.label(view.safe_join([name.humanize, input(view, name, kind)])) }
          view.tag.form(view.safe_join(fields), "data-batch-action-form": "")
        end

        #: (untyped, String, untyped) -> String
        def self.input(view, name, kind)
          case kind
          when Array then view.tag.select(view.options_for_select(kind.map { |one| Array.wrap(one).first(2) }), name:)
          when "textarea" then view.tag.textarea(name:)
          else view.tag.input(name:, type: kind == "datepicker" ? "date" : kind)
          end
        end
        private_class_method :input
      end
    end
  end
end
