# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # Whether a helper tells apart all the values that a plain column does.
        module Precision
          # For a float, or a decimal with no scale.
          DIGITS = 6
          STEPS = { minutes: 1, hours: 1, days: 1, weeks: 1, months: 1, years: 1 }.to_a.push([:hours, 12]).freeze

          # The block formats a value.
          #: (Records::Attribute) { (untyped) -> untyped } -> bool
          def self.kept?(attribute, &format)
            case attribute.family
            when :integer then distinct?((0..2).map { |step| 1_234_567_891 + step }, &format)
            when :number then distinct?((0..2).map do |step|
              123_456 + (BigDecimal(step.to_s) / (10**(attribute.type.scale || DIGITS)))
            end, &format)
            when :date then times_kept?(Date.new(2001, 2, 3), &format)
            when :datetime, :time then times_kept?(Time.zone.local(2001, 2, 3, 4, 5), &format)
            else false
            end
          end

          #: (untyped) { (untyped) -> untyped } -> bool
          def self.times_kept?(first, &format)
            STEPS.all? do |unit, count|
              pair = [first, first.advance(unit => count)]
              distinct?(pair, &format) || !distinct?(pair) do |time|
                I18n.localize(time, format: ActiveAdmin.application.localize_format)
              end
            end
          end

          #: (Array[untyped]) { (untyped) -> untyped } -> bool
          def self.distinct?(values, &) = values.map(&).uniq.size == values.size

          private_class_method :times_kept?, :distinct?
        end
      end
    end
  end
end
