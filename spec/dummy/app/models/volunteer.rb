# frozen_string_literal: true

class Volunteer < ApplicationRecord
  belongs_to :team
  has_many :warnings, class_name: "VolunteerWarning", dependent: :destroy

  enum :status, %w[pending active suspended].index_with(&:itself)
  encrypts :medical_notes
  has_secure_token :portal_token, on: :create

  validates :name, :email, presence: true
  validates :hours, numericality: { greater_than_or_equal_to: 0 }
end
