# frozen_string_literal: true

class Operator < ActiveRecord::Base
  devise :database_authenticatable
end
