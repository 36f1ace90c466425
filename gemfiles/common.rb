# frozen_string_literal: true

gem "cancancan"
gem "devise"
gem "draper"
gem "json_schemer", require: false
gem "puma", require: false
gem "pundit"
gem "rake"
gem "rspec-rails", require: false
gem "rubocop", "~> 1.92.0", require: false
gem "sqlite3"
