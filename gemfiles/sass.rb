# frozen_string_literal: true

# ActiveAdmin 3's styles, with a Sass that needs no compiler. Later builds of it are precompiled only from Ruby 3.2.
gem "dartsass-sprockets"
gem "sass-embedded", "~> 1.72.0", require: false if RUBY_VERSION < "3.2"
gem "sprockets-rails"
