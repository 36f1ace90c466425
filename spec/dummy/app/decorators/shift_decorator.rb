# frozen_string_literal: true

class ShiftDecorator < Draper::Decorator
  delegate_all

  def contact_phone = object.contact_phone && "ends in #{object.contact_phone.last(2)}"

  def summary = "#{title} at #{starts_at.strftime("%H:%M")}"
end
