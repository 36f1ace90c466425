# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    # The base of the gem's tools that are about other calls. They read and write the gem's own tables, so they stand
    # outside the app's `around_call`, and enter it for each thing that they ask of the admin.
    class BuiltIn
      # @rbs @call: ToolCall

      extend Tools::Declaration

      #: () -> Array[singleton(BuiltIn)]
      def self.all = BuiltIns.constants.map { |name| BuiltIns.const_get(name) }

      #: (ToolCall) -> bool
      def self.covers?(call)
        tool = call.tool #: untyped
        tool.is_a?(Class) && tool.ancestors.include?(BuiltIn)
      end

      #: (ToolCall) -> Answer
      def self.answer(call)
        tool = call.tool #: untyped
        tool.new(call).answer
      end

      #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
      def self.offered?(_visit, _registration, _record = nil) = false

      #: (ToolCall) -> void
      def initialize(call)
        @call = call
      end

      #: () -> Answer
      def answer
        return unknown unless self.class.for_readers? || agent.may_write?

        admit
        @call.arguments.refusal&.then { |refusal| raise refusal }
        perform
      rescue Refusal => e
        Answer.of(Tools::Result.failure(e))
      end

      private

      #: () -> Answer
      def perform = raise(NotImplementedError)

      #: () -> Admin::Agent
      def agent = @call.agent

      #: () -> Hash[String, untyped]
      def params = @call.arguments.params

      #: () -> Integer
      def offset = params.fetch("offset", 0).to_i

      # A user whom the admin turns away is told that, and nothing else.
      #: () -> void
      def admit = agent.inside { |context| Tools::ResourceFinder.new(context).admitted }

      #: () -> Answer
      def unknown = Answer.unknown_tool(agent, agent.act { Tools::Listing.new(agent).names }.to_a, hidden: true)

      # Active Record would read "12,13" as 12.
      #: (String) -> Integer
      def row_id(name) = Integer(params.fetch(name).delete_prefix("#"), 10, exception: false) || 0
    end
  end
end
