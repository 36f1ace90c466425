# frozen_string_literal: true

class AdminUser < ApplicationRecord
  include Tenanted

  devise :database_authenticatable
end
