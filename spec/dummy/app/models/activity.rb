# frozen_string_literal: true

class Activity < ApplicationRecord
  belongs_to :event
  has_many :supplies, dependent: :destroy

  accepts_nested_attributes_for :supplies, allow_destroy: true

  validates :title, presence: true
end
