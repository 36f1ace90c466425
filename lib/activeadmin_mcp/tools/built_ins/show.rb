# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Show < BuiltIn
        MOST_INCLUDED = 100
        MOST_ATTACHMENTS = 25
        TEXT = { text: { type: :boolean, hint: "Also the whole page, as Markdown" } }.freeze

        declare "Open one record, with its comments, files and tools.",
                position: 40, page: :show, params: Params[:resource, :id, :shape, TEXT, :parent]

        private

        #: () -> Result
        def call
          record_page(view: true) do |page|
            plan = Admin::Reading::QueryPlan.new(page, params)
            presenter = Admin::Reading::RecordPresenter.new(page.opened, plan)
            record = presenter.present([page.record], most: MOST_INCLUDED) { |texts| page.fill(texts) }.first
            data = { resource: registration.name, id: page.id, record:, **{ url: page.url }.compact, **extras(page) }
            blobs = params["fields"].present? ? {} : Admin::Reading::Attachments.new(page).to_h
            context.collect_secrets(registration)
            Result.new(data, verbatim: %i[resource id version tools], cut: %w[tools],
                             rows: { field: "record", layout: presenter.layout, allowance: { records: MOST_INCLUDED } })
                  .then { |result| with_attachments(result, blobs) }
          end
        end

        #: (Result, Hash[String, untyped]) -> Result
        def with_attachments(result, blobs)
          long = blobs.select { |_, list| list.is_a?(Array) && list.size > MOST_ATTACHMENTS }
          kept = blobs.merge(long.transform_values { |list| list.last(MOST_ATTACHMENTS) })
          attachments = kept.deep_transform_values do |blob|
            OutgoingFile.new(name: blob.filename.to_s, type: blob.content_type, blob:)
          end
          note = "Only the last #{MOST_ATTACHMENTS} files of #{long.keys.to_sentence} are given." if long.any?
          result.with_files(attachments:).merge({ note: }.compact)
        end

        #: (Admin::Reading::RecordPage) -> Hash[Symbol, untyped]
        def extras(page)
          actions = Listing.new(context.agent).names_on(registration, page.opened.visit, page.record)
          { version: Admin::Forms::VersionedParams.version(page.opened, page.record),
            tools: UsableTools.on_record(page.opened, page.record) + actions,
            **Admin::Reading::Comments.new(page.opened, page.record).to_h,
            **(params["text"] == "true" ? { text: page.text } : {}) }
        end
      end
    end
  end
end
