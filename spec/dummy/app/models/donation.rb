# frozen_string_literal: true

class Donation < ApplicationRecord
  belongs_to :team, optional: true

  enum :status, %i[pledged paid refunded]
  encrypts :bank_account

  before_create { self.id ||= SecureRandom.uuid }
end
