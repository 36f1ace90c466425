# frozen_string_literal: true

class Task < ApplicationRecord
  include Tenanted

  belongs_to :project

  def self.ransackable_attributes(_user = nil) = %w[name project_id]

  def self.ransackable_associations(_user = nil) = %w[project]
end
