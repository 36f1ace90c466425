# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Dates and times as a form's controls spell them, in the time zone of the visit.
      module Moment
        # Nil unless every part that it needs is there.
        #: (Hash[Integer, String], Symbol) -> String?
        def self.from_parts(parts, family)
          date = parts.values_at(1, 2, 3) unless family == :time
          clock = [*parts.values_at(4, 5), parts.fetch(6, "0")] unless family == :date
          return if [*date, *clock].any?(&:blank?)

          [[date, "-"], [clock, ":"]].filter_map { |numbers, mark| numbers&.map { |one| one.rjust(2, "0") }&.join(mark) }.join("T")
        end

        # Seconds are sent even if the form has no select for them, so that none is lost.
        #: (String?, Array[Integer]) -> Hash[Integer, String]
        def self.to_parts(text, numbers)
          return numbers.index_with("") unless text

          time = Time.zone.parse(text)
          all = [time.year, time.month, time.day, time.hour, time.min, time.sec].each.with_index(1).to_h { |part, number| [number, part.to_s] }
          last = all.reject { |_, part| part == "0" }.keys.max
          all.select { |number, _| numbers.include?(number) || number.between?(4, last) }
        end

        # A browser sends no offset. The hour that the clocks repeat needs one.
        #: (String) -> String
        def self.local(text)
          return text unless text.include?("T")

          time = Time.zone.parse(text)
          wall = time.strftime("%FT%T.%6N").delete_suffix(".000000").delete_suffix(":00")
          Time.zone.parse(wall) == time ? wall : time.iso8601(6)
        end
      end
    end
  end
end
