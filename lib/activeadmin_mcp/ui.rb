# frozen_string_literal: true

require_relative "ui/actions"
require_relative "ui/argument_list"
require_relative "ui/consent"
require_relative "ui/effects_list"
require_relative "ui/grant_form"
require_relative "ui/helpers"
require_relative "ui/page"
require_relative "ui/preview_list"
require_relative "ui/question"
require_relative "ui/token_form"
require_relative "ui/words"
