# frozen_string_literal: true

class PublishRotaJob < ActiveJob::Base
  def perform(week) = logger.info("Published the rota for the week of #{week}")
end
