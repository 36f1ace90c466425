# frozen_string_literal: true

class Note < ApplicationRecord
  def self.ransackable_attributes(_user = nil) = column_names
end
