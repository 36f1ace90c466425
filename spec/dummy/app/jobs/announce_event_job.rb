# frozen_string_literal: true

class AnnounceEventJob < ActiveJob::Base
  def perform(title) = logger.info("Announced #{title}")
end
