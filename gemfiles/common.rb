# frozen_string_literal: true

gem "cancancan"
gem "capybara", require: false
gem "cuprite", require: false
gem "doorkeeper", require: false
gem "draper"
gem "json_schemer", require: false
gem "paper_trail"
gem "parallel_tests", require: false
gem "pg", require: false, install_if: -> { ENV.fetch("DATABASE_URL", "").start_with?("postgres") }
gem "puma", require: false
gem "pundit"
gem "rake"
gem "redis", require: false
gem "rspec-rails", require: false
gem "rubocop", "~> 1.92.0", require: false
gem "sqlite3"
gem "webmock", require: false
