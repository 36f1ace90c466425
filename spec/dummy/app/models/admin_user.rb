# frozen_string_literal: true

class AdminUser < ApplicationRecord
  devise :database_authenticatable, :lockable

  # Someone who has left can still sign in, but the admin turns them away.
  enum :role, %w[admin coordinator viewer departed].index_with(&:itself)

  has_many :reminders

  def display_name = email
end
