# frozen_string_literal: true

class ApplicationController < ActionController::Base
  private

  def person_on_duty = current_operator
end
