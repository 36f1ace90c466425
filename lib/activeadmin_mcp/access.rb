# frozen_string_literal: true

require_relative "access/agent"
require_relative "access/authentication"
require_relative "access/body"
require_relative "access/mount"
