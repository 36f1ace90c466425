# frozen_string_literal: true

gem "sprockets-rails"

# ActiveAdmin 3's styles, with a Sass that needs no compiler. Later builds of it are precompiled only from Ruby 3.2.
# activeadmin_addons brings sassc-rails, and the two cannot load together.
if dependencies.none? { |dependency| dependency.name == "activeadmin_addons" }
  gem "dartsass-sprockets"
  gem "sass-embedded", "~> 1.72.0", require: false if RUBY_VERSION < "3.2"
end
