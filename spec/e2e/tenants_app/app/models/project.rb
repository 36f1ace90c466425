# frozen_string_literal: true

class Project < ApplicationRecord
  include Tenanted

  has_many :tasks

  def self.ransackable_attributes(_user = nil) = %w[name]

  def self.ransackable_associations(_user = nil) = %w[tasks]
end
