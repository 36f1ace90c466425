# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A form's record after its save: as the database has it, and what became of the values.
      class SavedForm
        # @rbs @filled: Forms::FilledForm

        CAVEATS = { not_saved: "Only part of this was saved: the app left out %s.",
                    altered: "The app stored something other than was given for %s.",
                    unconfirmed: "Whether the app took %s cannot be confirmed." }.freeze

        attr_reader :record #: untyped
        attr_reader :check #: SaveCheck
        attr_reader :redrawn #: RedrawnForm
        # Nil until it has been read.
        attr_reader :version #: String?

        # It is made inside the save's visit, whose tenant still holds. Nil if the record is not there.
        #: (Forms::FilledForm, untyped, Effects::Log) -> SavedForm?
        def self.of(filled, record, log)
          stored = record && Records::Stored.copy(record)
          new(filled, stored, log) if stored
        end

        #: (Forms::FilledForm, untyped, Effects::Log) -> void
        def initialize(filled, record, log)
          @filled = filled
          @record = record
          @redrawn = RedrawnForm.new(filled.page, record)
          @check = SaveCheck.new(filled, record, log, redrawn) { ReadBack.shown_with(filled.form).keys }
        end

        # From inside the save's visit too.
        #: () -> SavedForm
        def read_version = tap { @version = @filled.form.version_of(record) }

        # The given names under which something was seen to be taken.
        #: () -> Array[String]
        def taken = @filled.names & check.taken

        # The lists of what was not simply saved, with a `note` that explains them.
        #: () -> Hash[Symbol, untyped]
        def caveats
          lists = { not_saved: check.paths(:unsaved), altered: check.paths(:altered),
                    unconfirmed: check.paths(:concealed, :unread) }.compact_blank
          told = lists.map { |kind, paths| format(CAVEATS.fetch(kind), paths.to_sentence) }
          { **lists, note: [*told, @filled.scripted_note].compact.join(" ") }.compact_blank
        end
      end
    end
  end
end
