# frozen_string_literal: true

# An action that several registrations could share. It knows nothing of MCP.
module Flaggable
  def self.included(dsl)
    dsl.send(:member_action, :flag, method: %i[post delete]) do
      resource.update!(flagged: request.post?)
      redirect_back_or_to resource_path, notice: resource.flagged? ? "Flagged." : "Flag removed."
    end
  end
end
