# frozen_string_literal: true

class SendRefundJob < ActiveJob::Base
  def perform(donation_id, reason) = logger.info("Refunded #{donation_id}: #{reason}")
end
