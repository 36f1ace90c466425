# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      # What `create` and `update` share: the form is fetched and filled in, then sent, then read back.
      class FormWrite < Write
        # @rbs @entry: Admin::Forms::Entry
        # @rbs @form: Admin::Forms::Form
        # @rbs @outside: Admin::Forms::Entry
        # @rbs @page: Admin::Forms::Page
        # @rbs @shown_before: Hash[String, untyped]?
        # @rbs @stored: untyped
        # @rbs @unchecked: bool?
        # @rbs @verdict: Admin::Writing::Verdict?
        # @rbs @version: String?

        ATTRIBUTES = {
          attributes: { type: :object, required: true,
                        hint: "By the names in describe_form. Children go under their param, as a list of objects: " \
                              "with id to change one, and \"_destroy\": true to remove it. A file is " \
                              "{\"filename\", \"content_type\", \"base64\"}" }
        }.freeze
        CAVEATS = { not_saved: "Only part of this was saved: the app left out %s.",
                    altered: "The app stored something other than was given for %s.",
                    unconfirmed: "Whether the app took %s cannot be confirmed." }.freeze

        # A form knows secrets that no name gives away, such as a password input for a "pin".
        #: () -> Hash[Symbol, untyped]?
        def concealment
          secret = @entry ? entered.map(&:first).select(&:secret?).map(&:name) : [] #: Array[String]
          super&.merge(hide: secret)
        end

        private

        #: (Admin::Reading::Tour) -> void
        def fill(tour)
          attributes = @arguments.fetch("attributes")
          Deadline.enforce do
            Admin::Forms::Page.open(tour, self.class.tool_name, @arguments["id"]) do |page|
              @page = page.tap(&:authorize)
              check_version(page.record)
              @form = Admin::Forms::Untranslated.during { Admin::Forms::Reader.new(page) }.form(JSON.parse(attributes))
              enter(@form.fill(attributes) { shown_before })
            end
          end
        end

        # Inside the form's visit, whose time zone the params are in.
        #: ([Admin::Forms::Entry, Admin::Forms::Entry]) -> void
        def enter(entries)
          @entry, @outside = entries
          entries.each(&:params)
          secret = entered.select { |field, _| field.secret? && field.input.kind == :text }
          @reader.secrets(registration).learn_value(secret.map(&:last))
          refuse(Admin::Writing::Drops.rejected(@entry))
        end

        # A child obeys the `confirm:` of its own resource.
        #: (untyped, Array[untyped], ?Array[String?]) -> Safeguards::Proposal
        def propose(controller, records, more = [])
          children = @entry.descendants
          super(controller, records + children.filter_map { |_, child| child.sheet.record if child.sheet.id },
                more + children.flat_map { |group, child| group.confirms(child.operation) })
        end

        # Only the form can say that a value is no password. Once it has taken every name, it has said so of each.
        #: () -> Array[String]?
        def harmless = @entry ? nil : @form&.fields.to_a.reject(&:secret?).map(&:name)

        #: () -> Submission
        def submit_form
          form = @outside.params.merge(@form.key => @entry.params)
          submission(@page.ids, form:, query: @page.markup&.query || {}).tap do |submission|
            submission.log.guard = Admin::Writing::CredentialGuard.new(entered.map(&:last))
          end
        end

        # The real request may be permitted less than the stand-in was, or a callback may have taken a param out.
        #: (untyped) -> void
        def check_permitted(controller)
          @unchecked = Admin::Forms::Override.new(controller).bypasses_permits?
          return if @unchecked

          kept = Admin::Forms::Permits.of(controller) or return
          refuse(Admin::Writing::Drops.unpermitted(@entry, kept))
        end

        #: (Array[String]) -> void
        def refuse(problems)
          raise Refusal.invalid_arguments(problems) if problems.any?
        end

        # Nil if the record is not there.
        #: (untyped, Submission) -> Admin::Writing::Verdict?
        def inspect_stored(record, submission)
          @stored = record && Records::Stored.copy(record) or return
          @version = Records::Stored.version(@stored)
          @verdict = Admin::Writing::Verdict.new(@entry, @stored, submission.log) { shown_before.keys }
        end

        #: (Submission) -> Refusal?
        def invalid(submission)
          errors = submission.errors.presence or return
          left = submission.log.any? ? "effects says what had already happened" : "Nothing was saved"
          Refusal.new(:validation_failed, "The record is not valid. #{left}. Correct what details names.", errors)
        end

        #: () -> Array[String]
        def given_names = @entry.names + @outside.names

        #: () -> Array[[Admin::Forms::Field, untyped]]
        def entered = @entry.entered + @outside.entered

        #: () -> Array[String]
        def written_names = given_names.reject { |name| @verdict&.lost?(name) }

        #: () -> Hash[String, untyped]
        def shown_before = @shown_before ||= read_back(@page.record).values

        #: (untyped) -> Admin::Writing::ReadBack
        def read_back(record) = Admin::Writing::ReadBack.new(@page.stop.tour, record, form_fields)

        # The attributes that the form makes readable.
        #: () -> Array[String]
        def form_fields = @form.shown_names

        # The attributes that the result must have, if they are readable.
        #: () -> Array[String]
        def reported = @stored.class.column_names

        # The block adds to the result from inside the record's page.
        #: (Hash[Symbol, untyped], ?String?)
        #   { (Admin::Reading::Readable, Hash[String, untyped], Admin::Reading::Shown?) -> untyped }
        #   -> Hash[Symbol, untyped]
        def present(result, note = nil)
          id = id_of(@stored)
          layout = nil #: untyped
          read = read_back(@stored).open(reported) do |readable, record, shown|
            values = readable.values(record, readable.names)
            layout = readable.layout
            { record: values, **yield(readable, values, shown) }
          end
          notes = [note, (Admin::Writing::ReadBack::UNREADABLE unless read)]
          read ||= { record: { @stored.class.primary_key.to_s => id }.compact }
          { result: { resource: registration.name, id:, **result, **read, version: @version, **caveats(notes) },
            rows: { field: "record", layout: }.compact }
        end

        #: (Array[String?]) -> Hash[Symbol, untyped]
        def caveats(notes)
          lists = { not_saved: @verdict&.unsaved, altered: @verdict&.altered, unconfirmed: }.compact_blank
          told = lists.map { |kind, paths| format(CAVEATS.fetch(kind), paths.to_a.to_sentence) }
          { **lists, note: [*told, *notes].compact.join(" ") }.compact_blank
        end

        # What cannot be read back is in doubt if nothing was written, or an override picks its own params.
        #: () -> Array[String]
        def unconfirmed
          verdict = @verdict or return []
          idle = !@submission&.log&.any?
          verdict.concealed + (idle || @unchecked ? verdict.unread : []) + (idle ? @outside.names : [])
        end
      end
    end
  end
end
