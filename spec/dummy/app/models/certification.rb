# frozen_string_literal: true

class Certification < ApplicationRecord
  belongs_to :volunteer
  belongs_to :skill
end
