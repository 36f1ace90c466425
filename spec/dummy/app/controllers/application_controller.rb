# frozen_string_literal: true

class ApplicationController < ActionController::Base
  protect_from_forgery with: :exception

  private

  def authenticate_staff!
    authenticate_admin_user!
    render plain: "This account no longer has access.", status: :forbidden if current_admin_user.departed?
  end

  def current_ability = @current_ability ||= Ability.new(current_admin_user)
end
