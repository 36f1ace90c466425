# frozen_string_literal: true

# The recruiting namespace authorizes through Pundit.
VolunteerPolicy = Struct.new(:user, :record) do
  def index? = true

  def show? = true

  def accept? = user.admin? || (user.coordinator? && record.team.coordinator == user)
end

VolunteerPolicy::Scope = Struct.new(:user, :scope) do
  def resolve = user.coordinator? ? scope.joins(:team).where(teams: { coordinator_id: user.id }) : scope.all
end
