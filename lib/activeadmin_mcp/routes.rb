# frozen_string_literal: true

module ActiveadminMcp
  Engine.routes.draw do
    # @type self: _Routing
    match "/", to: Access::Cors.new(Endpoint, "POST"), via: :all, format: false
    Access::FileEndpoints.draw(self)
    if ActiveadminMcp.config.oauth
      Oauth::Endpoints.draw(self)
      Oauth::Discovery.draw_for_sub_uri(self)
    end
  end
end
