# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # Dates and times as a form's controls spell them, in the time zone of the visit.
      module DateParts
        # Nil unless every part that it needs is there.
        #: (Hash[Integer, String], Symbol) -> String?
        def self.from_parts(parts, family)
          numbers = { date: 1..3, time: 4..6 }.fetch(family, 1..6).map { |number| { 6 => "0" }.merge(parts)[number] }
          return if numbers.any?(&:blank?)

          pattern = { date: "%04d-%02d-%02d", time: "%02d:%02d:%02d" }.fetch(family, "%04d-%02d-%02dT%02d:%02d:%02d")
          format(pattern, *numbers.map(&:to_i))
        end

        # Seconds are sent even if the form has no select for them, so that none is lost.
        #: (String?, Array[Integer]) -> Hash[Integer, String]
        def self.to_parts(text, numbers)
          return numbers.index_with("") unless text

          all = Time.zone.parse(text).to_a.first(6).reverse
          last = all.rindex(&:positive?) + 1
          (numbers | (4..last).to_a).to_h { |number| [number, all[number - 1].to_s] }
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
