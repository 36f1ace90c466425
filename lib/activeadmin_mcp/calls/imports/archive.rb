# frozen_string_literal: true

require "zip"

module ActiveadminMcp
  module Calls
    module Imports
      # A workbook's ZIP archive, which is refused if it would unpack to more than an upload may hold.
      module Archive
        MOST_PARTS = 2000
        PART_SIGNATURE = "PK\x01\x02"

        #: (String) -> untyped
        def self.open(bytes)
          # Opening it makes an object of each part.
          parts = bytes.enum_for(:scan, PART_SIGNATURE).take(MOST_PARTS + 1).size
          raise too_large("A workbook has #{MOST_PARTS} parts at most, and this has more.") if parts > MOST_PARTS

          most = ActiveadminMcp.config.limits.upload_bytes
          Zip::File.open_buffer(StringIO.new(bytes)).tap { |zip| measure(zip, most) if most }
        end

        #: (String) -> Refusal
        def self.too_large(why) = Refusal.of_arguments(:too_large, ["#{why} Split it, or save the sheet as CSV."])

        # The sizes that an archive states may be false. Pictures are never unpacked.
        #: (untyped, Integer) -> void
        def self.measure(zip, most)
          left = most
          zip.entries.select { |entry| entry.name.b.end_with?(".xml", ".rels") }.each do |entry|
            left -= entry.size > left ? entry.size : entry.get_input_stream.read(left + 1).to_s.bytesize
            raise too_large("A workbook unpacks to #{most} bytes at most, and this has more.") if left.negative?
          end
        end
        private_class_method :measure
      end
    end
  end
end
