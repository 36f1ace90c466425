# frozen_string_literal: true

class VolunteerWarning < ApplicationRecord
  SEVERITIES = %w[low medium high].freeze

  belongs_to :volunteer
  belongs_to :issued_by, class_name: "AdminUser"

  validates :reason, presence: true, length: { maximum: 500 }
  validates :severity, inclusion: SEVERITIES
end
