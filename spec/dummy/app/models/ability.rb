# frozen_string_literal: true

class Ability
  include CanCan::Ability

  def initialize(user)
    return can(:manage, :all) if user.admin?

    can :read, ActiveAdmin::Page
    can :manage, Reminder
    user.coordinator? ? coordinate(user) : can(%i[read warning_history], [Team, Volunteer, VolunteerWarning, Shift])
  end

  private

  def coordinate(user)
    own_teams = { team: { coordinator_id: user.id } }
    can %i[read toggle_recruiting], Team, coordinator_id: user.id
    can %i[read batch_action create_warning warning_history flag suspend approve], Volunteer, own_teams
    can :read, VolunteerWarning, volunteer: own_teams
    can :manage, Shift, own_teams
    # ActiveAdmin authorizes a decorated record as its decorator.
    can(:manage, ShiftDecorator) { |shift| can?(:manage, shift.model) }
  end
end
