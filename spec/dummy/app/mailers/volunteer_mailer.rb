# frozen_string_literal: true

class VolunteerMailer < ActionMailer::Base
  default from: "desk@example.com"

  def notice(volunteer, text) = mail(to: volunteer.email, subject: "A message from the volunteer desk", body: text)
end
