# frozen_string_literal: true

class Appeal < Post
end
