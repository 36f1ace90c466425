# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # A record's edit form after a save. Only the form can say how a value of the app's own format now reads,
      # so it is drawn again, if such a value is asked for.
      class RedrawnForm
        # @rbs @page: Forms::FormPage
        # @rbs @record: untyped
        # @rbs @values: Array[Hash[String, untyped]?]?

        #: (Forms::FormPage, untyped) -> void
        def initialize(page, record)
          @page = page
          @record = record
        end

        # Each field's `current`, and under each param its children by id. Nil if the record can no longer be edited.
        #: () -> Hash[String, untyped]?
        def values = (@values ||= [draw]).first

        # Those of a child. Each step is a param and an id.
        #: (Array[String]) -> Hash[String, untyped]?
        def at(steps) = steps.reduce(values) { |found, step| found&.[](step) }

        # The same for a form that is at hand.
        #: (Forms::Fieldset) -> Hash[String, untyped]
        def self.values_of(fieldset)
          groups = fieldset.groups.select { |group| group.link && group.told? && !group.rules.closed_to("update") }
          Forms::Description.values(fieldset).merge(
            fieldset.groups.select(&:document?).to_h { |group| [group.param, values_of(group.rows.fetch(0))] },
            groups.to_h { |group| [group.param, group.rows.select(&:id).to_h { |row| [row.id, values_of(row)] }] }
          )
        end

        private

        #: () -> Hash[String, untyped]?
        def draw
          opener = ReadBack.opener_for(@page.opened.opener, @record)
          opener.context.log.watch do
            Forms::FormPage.read(opener, @record.to_param) do |form|
              RedrawnForm.values_of(form.inside) if form.page.record.id == @record.id
            end
          end
        end
      end
    end
  end
end
