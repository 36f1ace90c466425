# frozen_string_literal: true

source Gem.default_sources.first

gemspec

gem "activeadmin", "~> 3.5"
gem "devise"
gem "rails", "~> 7.2.0"

eval_gemfile "gemfiles/common.rb"
eval_gemfile "gemfiles/sass.rb"
