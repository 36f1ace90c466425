# frozen_string_literal: true

class Ability
  include CanCan::Ability

  def initialize(user)
    can :read, ActiveAdmin::Page
    can :read, [Post, Skill]
    can :manage, Reminder
    case user.role
    when "admin" then can :manage, :all
    when "coordinator" then coordinate(user)
    else can %i[read warning_history], [Team, Volunteer, VolunteerWarning, Shift, ShiftDecorator]
    end
  end

  private

  def coordinate(user)
    own_teams = { team: { coordinator_id: user.id } }
    can %i[read toggle_recruiting], Team, coordinator_id: user.id
    can %i[read batch_action create_warning warning_history flag suspend approve], Volunteer, own_teams
    can :read, VolunteerWarning, volunteer: own_teams
    can :read, Donation, own_teams
    can :read, ActiveAdmin::Comment
    can %i[read create update], Event, own_teams
    can :new, Event
    can :manage, Shift, own_teams
    # ActiveAdmin authorizes a decorated record as its decorator.
    can(:manage, ShiftDecorator) { |shift| can?(:manage, shift.model) }
  end
end
