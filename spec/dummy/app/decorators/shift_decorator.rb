# frozen_string_literal: true

class ShiftDecorator < Draper::Decorator
  delegate_all

  def summary = "#{title} at #{starts_at.strftime("%H:%M")}"
end
