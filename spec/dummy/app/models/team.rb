# frozen_string_literal: true

class Team < ApplicationRecord
  belongs_to :coordinator, class_name: "AdminUser", optional: true
  has_many :volunteers
  has_many :shifts
  has_many :donations

  before_validation { self.slug ||= name.parameterize }

  def to_param = slug
end
