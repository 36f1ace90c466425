# frozen_string_literal: true

module ActiveadminMcp
  Engine.routes.draw { match "/", to: Endpoint, via: :all, format: false }
end
