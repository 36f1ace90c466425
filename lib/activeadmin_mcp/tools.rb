# frozen_string_literal: true

require_relative "tools/action"
require_relative "tools/action_request"
require_relative "tools/action_run"
require_relative "tools/answer"
require_relative "tools/attempt"
require_relative "tools/built_in"
require_relative "tools/call"
require_relative "tools/directory"
require_relative "tools/effects_summary"
require_relative "tools/listing"
require_relative "tools/output"
require_relative "tools/submission"
