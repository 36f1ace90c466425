# frozen_string_literal: true

class ApplicationController < ActionController::Base
  protect_from_forgery with: :exception
end

class AdminUser < ActiveRecord::Base
  devise :database_authenticatable
end

# 18 of its 21 columns are in the form. Every resource has a model of its own on this table.
class Sale < ActiveRecord::Base
  self.abstract_class = true

  INPUTS = { string: %w[reference customer email status city region], text: %w[note], integer: %w[owner_id quantity priority],
             decimal: %w[total tax], boolean: %w[paid gift], date: %w[due_on shipped_on], datetime: %w[placed_at paid_at] }.freeze

  def self.ransackable_attributes(_user = nil) = column_names

  def self.ransackable_associations(_user = nil) = []
end

class Line < ActiveRecord::Base
  belongs_to :basket
end

class Basket < ActiveRecord::Base
  has_many :lines, dependent: :destroy
  accepts_nested_attributes_for :lines
end

MODELS = [nil, *2..RESOURCES].map { |number| Object.const_set("Order#{number}", Class.new(Sale) { self.table_name = "orders" }) }.freeze
MEMBER_ACTIONS = %w[annotate refund resend].freeze
