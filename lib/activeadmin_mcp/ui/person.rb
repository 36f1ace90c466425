# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The signed-in user as an agent, through which the MCP page reads records and undoes calls. Its request is made to
    # look like one to the endpoint, so that it reaches the same tenant.
    class Person < Admin::Agent
      # Nil unless the call or plan at that `place` was made under this page's own host and path.
      #: (String?, untyped, untyped) -> Person?
      def self.at(place, user, request)
        root = "#{request.host.downcase}#{request.script_name}"
        return unless place && "#{place}/".start_with?("#{root}/")

        path = place.delete_prefix(root)
        segments = Access::Mount.parameters(path) or return
        return if segments.except(:locale).any? { |name, value| request.path_parameters.fetch(name, value) != value }

        own = ActionDispatch::Request.new(request.env.merge("SCRIPT_NAME" => "#{request.script_name}#{path}"))
        own.path_parameters = segments
        new(user:, request: own)
      end

      #: () -> String
      def identity = "person/#{super}"

      #: () -> bool
      def person? = true
    end
  end
end
