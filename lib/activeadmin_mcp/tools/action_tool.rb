# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # An exposed action, as a tool.
    class ActionTool
      # @rbs @action: Admin::ExposedAction

      #: (Admin::ExposedAction) -> void
      def initialize(action)
        @action = action
      end

      #: () -> Integer
      def index = @action.index

      #: () -> bool
      def read_only? = @action.read_only?

      #: (Admin::Registration) -> bool
      def previews?(_registration) = @action.previews?

      #: (Admin::Registration) -> String
      def summary(_registration) = @action.description

      #: (Arguments) -> Admin::Registration?
      def registration_in(_arguments) = @action.registration

      #: (Arguments) -> Hash[String, String]
      def canonical(arguments) = arguments.canonical

      #: (Arguments) -> String?
      def version_in(_arguments) = nil

      #: (Admin::CallContext, Arguments, Admin::Writing::Checkpoint) -> _Run
      def prepare(context, arguments, checkpoint) = ActionRun.new(@action, context, arguments, checkpoint)
    end
  end
end
