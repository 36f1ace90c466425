# frozen_string_literal: true

module ActiveadminMcp
  Engine.routes.draw do
    # @type self: _Routing
    match "/", to: Endpoint, via: :all, format: false
    Access::FileEndpoints.draw(self)
    Oauth::Endpoints.draw(self) if ActiveadminMcp.config.oauth
  end
end
