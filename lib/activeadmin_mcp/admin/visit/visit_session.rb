# frozen_string_literal: true

require "rack/session/abstract/id"

module ActiveadminMcp
  module Admin
    # A session that lasts for one visit. Rails will not keep a flash in a plain Hash.
    class VisitSession < ActiveSupport::HashWithIndifferentAccess
      # @rbs @id: untyped
      # @rbs @options: untyped

      #: () -> bool
      def enabled? = true

      #: () -> bool
      def loaded? = true

      #: () -> untyped
      def id = @id ||= Rack::Session::SessionId.new(SecureRandom.hex(16))

      #: () -> Hash[Symbol, untyped]
      def options = @options ||= {}

      #: () -> void
      def destroy = clear
    end
  end
end
