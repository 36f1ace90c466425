# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What some clients take at most. Nothing is refused for passing these, but people are told.
    module ClientLimits
      # A client's cap is shared with its user's other servers.
      MOST_TOOLS = 80
      # Clients put the server's name before it, and Cursor drops a tool when the two reach 60 characters.
      LONGEST_NAME = 40

      # How many tools an agent is offered, if that is too many.
      #: (Admin::Agent) -> Integer?
      def self.excessive_count(agent)
        catalog = Admin::Catalog.current
        return if catalog.tools.size + catalog.built_ins.size <= MOST_TOOLS

        count = agent.act { Listing.new(agent).names.size }.to_i
        count if count > MOST_TOOLS
      end
    end
  end
end
