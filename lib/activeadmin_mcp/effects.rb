# frozen_string_literal: true

require_relative "effects/change"
require_relative "effects/link"
require_relative "effects/links"
require_relative "effects/log"
require_relative "effects/observers"
require_relative "effects/read_only_lock"
require_relative "effects/row_count"
require_relative "effects/sandbox"
require_relative "effects/sandbox_patches"
require_relative "effects/statement"
require_relative "effects/transcript"
require_relative "effects/validation_messages"
