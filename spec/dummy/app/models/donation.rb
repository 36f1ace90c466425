# frozen_string_literal: true

class Donation < ApplicationRecord
  belongs_to :team, optional: true

  enum :status, %i[pledged paid refunded]
  encrypts :bank_account
  # MariaDB keeps JSON in a text column, which Rails does not recognize.
  attribute :details, :json

  has_paper_trail on: :update

  before_create { self.id ||= SecureRandom.uuid }

  def display_name = "#{format("%.2f", amount)} from #{donor}"
end
