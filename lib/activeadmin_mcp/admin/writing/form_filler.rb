# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # The first steps of `create` and `update`: the form is read, and then filled in.
      class FormFiller
        # @rbs @attributes: String
        # @rbs @opener: PageOpener
        # @rbs @secrets: Secrets

        # `attributes` are the caller's, as JSON text.
        #: (PageOpener, String) -> void
        def initialize(opener, attributes)
          @opener = opener
          @attributes = attributes
          @secrets = opener.context.secrets(opener.registration)
        end

        # Yields the filled form from inside its visit, and gives the block's value. Without `id`, it is the new form.
        #: [T] (?id: String?, ?version: String?) { (Forms::FilledForm) -> T } -> T
        def open(id: nil, version: nil)
          Deadline.enforce do
            # What the app says as it halts may quote a record that it has loaded.
            @opener.context.log.watch do
              Forms::FormPage.open(@opener, id ? "update" : "create", id, view: true) do |page|
                yield fill(read(page, version))
              end
            end
          end
        end

        private

        #: (Forms::FormPage, String?) -> Forms::Form
        def read(page, version)
          page.authorize
          Records::Version.check(@opener.registration.model, page.record, version)
          note_names(Html::SkippedLabels.during { Forms::FormReader.new(page) }.form(JSON.parse(@attributes)))
        end

        #: (Forms::Form) -> Forms::Form
        def note_names(form)
          @secrets.form_names = { harmless: form.fields.reject(&:secret?).map(&:name) }
          form
        end

        #: (Forms::Form) -> Hash[String, untyped]
        def shown_with(form) = ReadBack.shown_with(form)

        # A form knows secrets that no name gives away, such as a password input for a "pin".
        #: (Forms::Form) -> Forms::FilledForm
        def fill(form)
          form.fill(@attributes) { shown_with(form) }.tap do |filled|
            secret = filled.entered.select { |field, _| field.secret? }
            @secrets.form_names = { hide: secret.map { |field, _| field.name } }
            @secrets.add_value(secret.select { |field, _| field.input.kind == :text }.map(&:last))
          end
        end
      end
    end
  end
end
