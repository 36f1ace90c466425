# frozen_string_literal: true

class Volunteer < ApplicationRecord
  belongs_to :team
  belongs_to :mentor, class_name: "Volunteer", optional: true
  has_many :mentees, class_name: "Volunteer", foreign_key: :mentor_id
  has_many :warnings, class_name: "VolunteerWarning", dependent: :destroy
  has_one :latest_warning, -> { order(created_at: :desc) }, class_name: "VolunteerWarning"
  has_many :certifications, dependent: :delete_all
  has_many :skills, through: :certifications

  enum :status, %w[pending active suspended].index_with(&:itself)
  encrypts :medical_notes
  has_secure_token :portal_token, on: :create

  validates :name, :email, presence: true
  validates :hours, numericality: { greater_than_or_equal_to: 0 }
end
