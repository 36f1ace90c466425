# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Export < BuiltIn
        CHOICES = { order: {}, fields: { type: :array },
                    format: { hint: "One of describe_resource's downloads, in place of CSV" },
                    id: { read_as: :id, hint: "With format" } }.freeze
        NO_CSV = "This user's index does not offer ActiveAdmin's CSV download. query gives its rows. If the app " \
                 "writes a CSV of its own, `mcp downloads: %i[csv]` opens that."

        declare "Save every matching record as a CSV file, and give its url.",
                position: 55, page: :index, params: Params[:resource, :same_filters, CHOICES, :parent]

        #: (Admin::Registration) -> String?
        def self.obstacle(registration)
          "its index has no download links" unless Admin::Reading::Pages::CsvExport.links(registration)
        end

        #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
        def self.offered?(visit, registration, record = nil)
          return false if record && registration.downloads.empty?

          links = Admin::Reading::Pages::CsvExport.links(registration)
          return true unless links in Proc | Array

          formats = Admin::UndispatchedController.build(visit, registration).build_download_formats(links)
          formats.map(&:to_s).intersect?([*registration.downloads, *("csv" unless record)])
        end

        private

        #: () -> Result
        def call
          tool.check_available(registration)
          format = params["format"]&.delete_prefix(".")&.downcase.presence || "csv"
          return own_download(format) if registration.downloads.include?(format)
          raise undeclared(format) unless format == "csv"
          raise Refusal.invalid_arguments(["id needs format. For a CSV of one record, give q."]) if params["id"]

          csv
        end

        #: (String) -> Refusal
        def undeclared(format)
          known = (%w[csv] | registration.downloads).join(", ")
          given = format.truncate(80).to_json
          Refusal.new(:not_available, "format must be one of: #{known}. `mcp downloads:` lacks #{given}.")
        end

        #: () -> Result
        def csv
          listed = nil #: String?
          read, rows, order = select_rows do |index|
            raise Refusal.new(:not_authorized, NO_CSV) unless index.offers_csv?

            listed = Admin::Reading::Exports::OwnLines.statement(index.opened)
          end
          Admin::Reading::Exports::IndexDownload.new(collection_opener, params, rows).open("csv") do |opened, bypass|
            opened.reach { opened.controller.collection }
            bypass.release
            lines = Admin::Reading::Exports::OwnLines.find(opened, listed, rows)
            write(opened, read) { |writer, tempfile| writer.write(rows, order, tempfile, lines:) }
          end
        end

        #: (Admin::OpenPage, IndexQuery) { (Admin::Reading::Exports::CsvWriter, untyped) -> void } -> Result
        def write(opened, read)
          writer = Admin::Reading::Exports::CsvWriter.new(opened, read.plan)
          tempfile = Tempfile.new("mcp", binmode: true)
          yield writer, tempfile
          file = OutgoingFile.new(name: opened.controller.csv_filename, type: "text/csv", tempfile:)
          about(read, writer.note, count: writer.count, left_out: writer.left_out.presence).with_files(file:)
        end

        # A probe, so that the app takes note of no download that is then refused.
        #: () ?{ (Admin::Reading::Index) -> void } -> [IndexQuery, Records::Rows, Array[untyped]]
        def select_rows
          IndexQuery.open(collection_opener, params, view: false) do |read|
            yield read.index if block_given?
            rows, order = read.plan.rows(read.index)
            check_size(rows)
            [read.tap(&:circumstances), rows, order]
          end
        end

        #: (Records::Rows) -> void
        def check_size(rows)
          most = ActiveadminMcp.config.limits.export_rows or return
          total = rows.total
          raise Refusal.new(:too_large, "#{total} rows match, and an export holds #{most}. Narrow q.") if total > most
        end

        #: (String) -> Result
        def own_download(format)
          unusable = params.keys & (params["id"] ? %w[q scope order fields] : %w[fields])
          if unusable.any?
            raise Refusal.invalid_arguments(unusable.map { |name| "#{name} cannot be used for this download." })
          end

          download = PageDownload.new(context, registration, format)
          params["id"] ? record_download(download) : index_download(download)
        end

        #: (PageDownload) -> Result
        def record_download(download)
          id = record_page(&:id)
          record_opener do |opener|
            opener.open("show", id: params["id"], format: download.format, view: true) { |opened| download.run(opened) }
          end
          download.add_to(Result.new({ resource: registration.name, id: }, verbatim: %i[resource id]))
        end

        #: (PageDownload) -> Result
        def index_download(download)
          read, rows, = select_rows
          sorts = read.plan.order.map { |sort| "#{sort[:key]}_#{sort[:descending] ? "desc" : "asc"}" }
          raise Refusal.invalid_arguments(["order: this download takes one."]) if sorts.many?

          request = Admin::Reading::Exports::IndexDownload.new(collection_opener, params, rows, order: sorts.first)
          note = request.draw(download.format) { |opened| download.run(opened) }
          download.add_to(about(read, note))
        end

        #: (IndexQuery, String?, **untyped) -> Result
        def about(read, remark, **more)
          note = [*read.circumstances[:note], *remark].join(" ")
          Result.new({ resource: registration.name, **more.compact, **read.circumstances, **{ note: }.compact_blank },
                     verbatim: %i[resource count scope])
        end
      end
    end
  end
end
