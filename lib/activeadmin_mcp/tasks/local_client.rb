# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # What the endpoint does with a message, for a caller inside the app's process.
    class LocalClient
      # @rbs @id: untyped
      # @rbs @model_name: String
      # @rbs @read_only: bool
      # @rbs @session: String?

      INACTIVE = "This user is deleted, locked, inactive or not of this host's tenant. Nothing was run."

      # The record is not kept: its class may be reloaded, and its role may change.
      #: (untyped, ?read_only: bool, ?session: String?) -> void
      def initialize(user, read_only: false, session: nil)
        @model_name = model_of(user).name
        @id = user.id
        @read_only = read_only
        @session = session
      end

      # The reply, which is empty for a notification. Where HTTP has a status, the block words the refusal.
      #: (String) { (Refusal) -> String } -> String
      def respond(message)
        Record.with_connection do
          user = Admin::UserCheck.find_user(@model_name.constantize, @id, LocalRequest.current)
          refusal = refusal_of(user, message)
          next yield refusal if refusal

          Server.new(LocalAgent.new(user, read_only: @read_only, session: @session)).respond(message, nil).last
        end
      end

      private

      # Only an app's own authentication_method can let in another class.
      #: (untyped) -> untyped
      def model_of(user)
        config = ActiveadminMcp.config
        own = config.authentication_method != :token
        model = own ? ActiveRecord::Base : config.user_class.constantize
        return own ? user.class.base_class : model if user.is_a?(model) && user.id

        raise ArgumentError, "as: must be a saved #{model}, not #{"an unsaved " if user.is_a?(model)}#{user.class}."
      end

      #: (untyped, String) -> Refusal?
      def refusal_of(user, message)
        limit = ActiveadminMcp.config.limits.request_bytes
        return Refusal.new(:not_authorized, INACTIVE) unless Admin::UserCheck.active?(user)

        Refusal.new(:too_large, "The message is larger than #{limit} bytes.") if limit && message.bytesize > limit
      end
    end
  end
end
