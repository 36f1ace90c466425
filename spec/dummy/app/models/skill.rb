# frozen_string_literal: true

class Skill < ApplicationRecord
end
