# frozen_string_literal: true

module ActiveadminMcp
  # The tools: the gem's own, and the admin's exposed actions. `_Tool` and `_Run` in sig/ say what they share.
  module Tools
    #: (String) -> _Tool?
    def self.find(name)
      catalog = Admin::Catalog.current
      catalog.built_ins.find { |tool| tool.tool_name == name } || catalog.tool(name)&.then { |one| ActionTool.new(one) }
    end
  end
end
