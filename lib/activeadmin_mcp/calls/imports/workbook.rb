# frozen_string_literal: true

require "xsv"

module ActiveadminMcp
  module Calls
    module Imports
      # An XLSX file's visible sheets, with each cell as it is stored. The core says what the cells mean.
      class Workbook < Xsv::Workbook
        # @rbs @relationships: Array[Hash[Symbol, String]]
        # @rbs @sheet_ids: Array[Hash[Symbol, String]]
        # @rbs @zip: untyped

        SIGNATURE = "PK\x03\x04"
        DAMAGED = "file is a ZIP archive, but no XLSX workbook that can be read. In the spreadsheet, use Save As and " \
                  "choose \"Excel Workbook (.xlsx)\" or \"CSV UTF-8\"."

        #: (String) -> bool
        def self.in?(bytes) = bytes.start_with?(SIGNATURE)

        # No sheet is read far past `most` rows.
        #: (String, Integer?) -> Hash[Symbol, untyped]
        def self.read(bytes, most)
          Deadline.enforce { new(Archive.open(bytes)).to_core(most) }
        rescue Refusal => e
          raise e.code == "timeout" ? Archive.too_large("This workbook takes too long to read.") : e
        rescue StandardError
          # xsv does not check what it reads, so a part that is missing raises whatever its use does.
          raise Refusal.invalid_arguments([DAMAGED])
        end

        #: (Integer?) -> Hash[Symbol, untyped]
        def to_core(most)
          reader = WorksheetReader.new(shared_strings.to_a, most)
          { from1904: @zip.read("xl/workbook.xml").b.match?(/\sdate1904=["'](?:1|true)/),
            formats: xfs.map { |style| unescape(num_fmts[style[:numFmtId]]) },
            sheets: sheets.map { |name, entry| { name:, rows: reader.rows(entry.get_input_stream) } } }
        end

        private

        # xsv's own sheets lose seconds, errors and the date system, and fill every gap in memory.
        #: (Symbol) -> Array[[String, untyped]]
        def fetch_sheets(_mode)
          @sheet_ids.reject { |sheet| sheet[:state].to_s.match?(/hidden/i) }.filter_map do |sheet|
            target = @relationships.find { |link| link[:Id] == sheet[:id] }.to_h.fetch(:Target)
            next unless target.match?(%r{worksheets/[^/]+\.xml\z})

            [unescape(sheet[:name]), @zip.get_entry(File.expand_path(target, "/xl").delete_prefix("/"))]
          end
        end

        #: (String?) -> String
        def unescape(attribute) = CGI.unescapeHTML(String.new(attribute.to_s, encoding: Encoding::UTF_8))
      end
    end
  end
end
