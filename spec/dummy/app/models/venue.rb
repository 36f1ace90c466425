# frozen_string_literal: true

class Venue < ApplicationRecord
  belongs_to :event
end
