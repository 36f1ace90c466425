# frozen_string_literal: true

class ApplicationController < ActionController::Base
  protect_from_forgery with: :exception
  before_action :set_paper_trail_whodunnit

  private

  def user_for_paper_trail = current_admin_user&.email

  def authenticate_staff!
    authenticate_admin_user!
    render plain: "This account no longer has access.", status: :forbidden if current_admin_user.departed?
  end

  def current_ability = @current_ability ||= Ability.new(current_admin_user)
end
