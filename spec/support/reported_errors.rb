# frozen_string_literal: true

# The gem turns exceptions into replies, so a bug could pass for a refusal. An example fails on any
# reported error that it does not take.
module ReportedErrors
  ALL = [] # rubocop:disable Style/MutableConstant

  def self.report(error, **) = ALL << error

  def reported_errors = ALL.dup.tap { ALL.clear }
end

Rails.error.subscribe(ReportedErrors)

RSpec.configure do |config|
  config.include ReportedErrors
  config.after { reported_errors.first&.then { |error| raise error } }
end
