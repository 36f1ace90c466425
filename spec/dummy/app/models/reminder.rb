# frozen_string_literal: true

class Reminder < ApplicationRecord
  belongs_to :admin_user
end
