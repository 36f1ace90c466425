# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # What the endpoint does with a message, for a caller inside the app's process.
    class LocalClient
      # @rbs @id: untyped
      # @rbs @model_name: String
      # @rbs @read_only: bool
      # @rbs @session: String?

      INACTIVE = "This user is deleted, locked or inactive. Nothing was run."

      # The record is not kept: its class may be reloaded, and its role may change.
      #: (untyped, ?read_only: bool, ?session: String?) -> void
      def initialize(user, read_only: false, session: nil)
        check(user)
        @model_name = user.class.base_class.name
        @id = user.id
        @read_only = read_only
        @session = session
      end

      # The reply, which is empty for a notification. Where HTTP has a status, the block words the refusal.
      #: (String) { (Refusal) -> String } -> String
      def respond(message)
        Record.with_connection do
          model = @model_name.constantize
          user = model.find_by(model.primary_key => @id)
          refusal = refusal_of(user, message)
          next yield refusal if refusal

          Server.new(LocalAgent.new(user, read_only: @read_only, session: @session)).respond(message, nil).last
        end
      end

      private

      # Only an app's own authentication_method can let in another class.
      #: (untyped) -> void
      def check(user)
        config = ActiveadminMcp.config
        model = config.authentication_method == :token ? config.user_class.constantize : ActiveRecord::Base
        return if user.is_a?(model) && user.id

        raise ArgumentError, "as: must be a saved #{model}, not #{"an unsaved " if user.is_a?(model)}#{user.class}."
      end

      #: (untyped, String) -> Refusal?
      def refusal_of(user, message)
        limit = ActiveadminMcp.config.limits.request_bytes
        return Refusal.new(:not_authorized, INACTIVE) unless Access::Authentication.active?(user)

        Refusal.new(:too_large, "The message is larger than #{limit} bytes.") if limit && message.bytesize > limit
      end
    end
  end
end
