# frozen_string_literal: true

module ActiveadminMcp
  VERSION = "0.4.0"
end
