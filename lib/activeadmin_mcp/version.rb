# frozen_string_literal: true

module ActiveadminMcp
  VERSION = "0.3.0"
end
