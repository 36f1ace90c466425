# frozen_string_literal: true

class Visitor < ActiveRecord::Base
  devise :database_authenticatable
end
