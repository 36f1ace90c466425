# frozen_string_literal: true

class Supply < ApplicationRecord
  belongs_to :activity

  validates :name, presence: true
end
