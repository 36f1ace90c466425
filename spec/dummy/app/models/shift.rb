# frozen_string_literal: true

class Shift < ApplicationRecord
  belongs_to :team
end
