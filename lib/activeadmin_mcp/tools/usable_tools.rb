# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The names of the built-in tools that a user may use on a resource, from inside a visit.
    module UsableTools
      #: (Admin::Reading::ResourceOverview) -> Array[String]
      def self.on_resource(overview)
        tools = among(overview.opened).select { |tool| tool.page.nil? || overview.page?(tool.page) }
        # The reads of each page stay together.
        by_page, others = tools.partition { |tool| tool.read_only? && tool.page }
        (by_page.group_by(&:page).values.flatten + others).map(&:tool_name)
      end

      #: (Admin::OpenPage, untyped) -> Array[String]
      def self.on_record(opened, record) = among(opened, record).map(&:tool_name)

      #: (Admin::OpenPage, ?untyped) -> Array[untyped]
      def self.among(opened, record = nil)
        opened.context.catalog.built_ins_of(opened.registration).select do |tool|
          (tool.for_readers? || opened.context.agent.may_write?) &&
            tool.offered?(opened.visit, opened.registration, record)
        end
      end
      private_class_method :among
    end
  end
end
