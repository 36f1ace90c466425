# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Imports
      # A file to import. Its content says whether it is a workbook, since people rename files.
      class Spreadsheet
        # @rbs @bytes: String
        # @rbs @workbook: Hash[Symbol, untyped]?

        #: (Admin::IncomingFile) -> void
        def initialize(file)
          @bytes = file.tempfile.then { |copy| copy.read.tap { copy.close! } }
          @workbook = Workbook.read(@bytes, most) if Workbook.in?(@bytes)
        end

        # The sheet, and what it needs to have looked up.
        #: (Hash[Symbol, untyped]) -> [Core::Sheet, Hash[String, untyped]]
        def open(request)
          sheet = Core::Sheet.new(@workbook ? "" : @bytes, { **request, most:, workbook: @workbook })
          wanted = sheet.wanted
          raise Refusal.of_arguments(wanted.fetch("code"), wanted.fetch("details").uniq) if wanted.key?("code")

          [sheet, wanted]
        end

        private

        #: () -> Integer?
        def most = ActiveadminMcp.config.limits.plan_items
      end
    end
  end
end
