# frozen_string_literal: true

require "xsv"

module ActiveadminMcp
  module Calls
    module Imports
      # The cells of a workbook's sheets that hold something, each as its place, type, value and style.
      class WorksheetReader < Xsv::SaxParser
        # @rbs @cell: Hash[Symbol, String]
        # @rbs @formula: bool
        # @rbs @line: Integer
        # @rbs @most: Integer?
        # @rbs @place: Integer
        # @rbs @reading: bool
        # @rbs @room: Integer
        # @rbs @rows: Hash[Integer, Hash[Integer, Array[untyped]]]
        # @rbs @strings: Array[String]
        # @rbs @value: String?

        include Xsv::Helpers

        # Room for a title and a header, so that the core still finds too many rows in a sheet that was cut.
        LINES_ABOVE = 31
        # A few bytes can name a long shared text, or merge many cells. Each cell counts as its text and CELL_BYTES.
        MOST_BYTES = 25_000_000
        CELL_BYTES = 50

        #: (Array[String], Integer?) -> void
        def initialize(strings, most)
          super()
          @strings = strings
          @most = most
          @room = MOST_BYTES
        end

        #: (untyped) -> Array[untyped]
        def rows(stream)
          @rows = {}
          @line = 0
          catch(:full) { parse(stream) }
          @rows.sort.map { |line, cells| [line, cells.map { |place, cell| [place, *cell] }] }
        end

        #: (String, Hash[Symbol, String]?) -> void
        def start_element(name, attributes)
          case name
          when "row" then start_row(attributes.to_h)
          when "c" then start_cell(attributes.to_h)
          when "f" then @formula = true
          when "v", "t" then @reading = !@cell.key?(:phonetic)
          when "rPh" then @cell[:phonetic] = ""
          when "mergeCell" then fill_down(attributes.to_h.fetch(:ref))
          end
        end

        #: (String) -> void
        def characters(text) = @reading && ((@value ||= +"") << text)

        #: (String) -> void
        def end_element(name)
          @reading = false
          stored&.then { |cell| keep(@line, @place, cell) } if name == "c"
        end

        private

        #: (Hash[Symbol, String]) -> void
        def start_row(attributes)
          throw :full if @most&.then { |most| @rows.size > most + LINES_ABOVE }
          @line = attributes[:r]&.then { |number| Integer(number[/\A\d{1,9}\z/].to_s, 10) } || (@line + 1)
          @place = -1
        end

        #: (Hash[Symbol, String]) -> void
        def start_cell(attributes)
          @cell = attributes
          @place = attributes[:r]&.then { |address| position(address).first } || (@place + 1)
          @value = nil
          @formula = false
        end

        # A formula whose result is an empty text has the type "str".
        #: () -> Array[untyped]?
        def stored
          type = @cell.fetch(:t, "n")
          return (["f", "", 0] if @formula && type != "str") unless @value

          text = type == "s" ? @strings.fetch(@value.to_i) : @value
          [type, text, @cell[:s].to_i.clamp(0, 65_535)] unless text&.match?(/\A[[:space:]]*\z/)
        end

        # A value that is merged over several rows stands in each of them.
        #: (String) -> void
        def fill_down(range)
          corners = range.split(":").map { |address| position(address) } #: untyped
          (place, top), (_, bottom) = corners
          cell = @rows.dig(top, place) or return
          @rows.each_key { |line| keep(line, place, cell) if line > top && line <= bottom.to_i }
        end

        #: (String) -> [Integer, Integer]
        def position(address)
          raise ArgumentError, "no cell's address" unless address.match?(/\A[A-Z]{1,3}\d{1,9}\z/)

          [column_index(address), address[/\d+/].to_i]
        end

        #: (Integer, Integer, Array[untyped]) -> void
        def keep(line, place, cell)
          @room -= cell.fetch(1).bytesize + CELL_BYTES
          raise Archive.too_large("This workbook has too many cells, or too much text.") if @room.negative?

          (@rows[line] ||= {})[place] = cell
        end
      end
    end
  end
end
