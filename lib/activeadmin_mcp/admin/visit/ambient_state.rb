# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Controllers set these and rely on the end of the request to clear them, but one MCP request
    # can hold several visits.
    module AmbientState
      #: [T] () { () -> T } -> T
      def self.preserve(&visit)
        saved = ActiveSupport::CurrentAttributes.descendants.to_h { |current| [current, current.attributes.dup] }
        begin
          I18n.with_locale(I18n.locale) { Time.use_zone(Time.zone, &visit) }
        ensure
          ActiveSupport::CurrentAttributes.descendants.each do |current|
            saved.key?(current) ? current.attributes = saved[current] : current.reset
          end
        end
      end
    end
  end
end
