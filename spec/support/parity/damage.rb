# frozen_string_literal: true

module Parity
  # The ways in which a browser's save spoils a value. Anything else that it changes is the app's doing, which a tool
  # must not skip.
  module Damage
    CHECKBOX = { "0" => false, "1" => true }.freeze
    TIME = /\A\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/

    class << self
      def between?(was, now) = blanked?(was, now) || seconds_lost?(was, now) || newlines_changed?(was, now) || retyped?(was, now)

      # PostgreSQL's arrays read an empty input as no items.
      def blanked?(was, now) = was.nil? && ["", "{}"].include?(now)

      def unticked?(was, now) = was.nil? && ["0", 0, false].include?(now)

      def seconds_lost?(was, now)
        was, now = [was, now].map { |value| value.is_a?(String) && value.match?(TIME) ? Time.find_zone("UTC").parse(value) : value }
        was.is_a?(Time) && [was.change(sec: 0), was.change(usec: 0)].include?(now)
      end

      def newlines_changed?(was, now) = was.is_a?(String) && [was.gsub(/\r?\n/, "\r\n"), was.delete("\r\n")].include?(now)

      # A number or a boolean inside JSON comes back as text.
      def retyped?(was, now) = !was.nil? && now.is_a?(String) && (was.to_s == now || CHECKBOX[now] == was)

      # Checkboxes send a blank item, which a PostgreSQL array keeps.
      def padded?(clean, now) = now.is_a?(String) && now.match?(/\A\{(""|NULL)[,}]/) && now.sub(/(""|NULL),?/, "") == clean
    end
  end
end
