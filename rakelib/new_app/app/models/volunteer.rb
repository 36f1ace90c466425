# frozen_string_literal: true

class Volunteer < ApplicationRecord
  def self.ransackable_attributes(_user = nil) = column_names
end
