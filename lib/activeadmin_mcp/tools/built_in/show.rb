# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    class BuiltIn
      class Show < BuiltIn
        MOST_INCLUDED = 100
        ALLOWANCE = { records: MOST_INCLUDED }.freeze

        DESCRIPTION = "Open one record, as its show page would, with its comments and the tools that can run on it."
        PARAMS = {
          **RESOURCE, **ID, **SHAPE,
          text: { type: :boolean, hint: "Also give the page as Markdown, with its panels and tables" },
          **PARENT
        }.freeze

        private

        #: () -> Hash[Symbol, untyped]
        def answer
          id = @arguments.fetch("id")
          Admin::Reading::Shown.open(@reader, registration, id:, parent_id:, view: true) do |shown|
            question = Admin::Reading::Question.new(@reader, shown.readable, @arguments)
            presenter = Admin::Reading::Presenter.new(shown.stop, question)
            record = presenter.present([shown.record], most: MOST_INCLUDED) { |displays| shown.fill(displays) }.first
            result = { resource: registration.name, id: shown.id, record:, url: shown.url, **extras(shown) }
            @reader.teach(@reader.secrets(registration))
            { result:, rows: { field: "record", layout: presenter.layout, allowance: ALLOWANCE } }
          end
        end

        #: (Admin::Reading::Shown) -> Hash[Symbol, untyped]
        def extras(shown)
          actions = Listing.new(@reader.agent).names_on(registration, shown.stop.visit, shown.record)
          { version: Admin::Writing::VersionedParams.version(shown.stop, shown.record),
            tools: Admin::Writing::Offers.names(shown.stop, shown.record) + actions,
            **Admin::Reading::Comments.new(shown.stop, shown.record).to_h,
            **(@arguments["text"] == "true" ? { text: shown.text } : {}) }
        end
      end
    end
  end
end
