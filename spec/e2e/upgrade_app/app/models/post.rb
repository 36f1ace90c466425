# frozen_string_literal: true

class Post < ApplicationRecord
  validates :title, presence: true

  def self.ransackable_attributes(_user = nil) = column_names
end
