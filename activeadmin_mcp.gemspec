# frozen_string_literal: true

require_relative "lib/activeadmin_mcp/version"

Gem::Specification.new do |spec|
  spec.name = "activeadmin_mcp"
  spec.version = ActiveadminMcp::VERSION
  spec.authors = ["The activeadmin_mcp authors"]
  spec.license = "MIT"
  spec.summary = "Turns a Rails app's ActiveAdmin into an MCP server"
  spec.description = "AI agents run your admin's own actions through its real controllers, as a real admin user, " \
                     "and are told what actually happened."
  spec.metadata["rubygems_mfa_required"] = "true"
  # Here and below, each range ends at versions that bin/matrix runs.
  spec.required_ruby_version = [">= 3.1", "< 4.1"]

  spec.files = Dir.glob(
    %w[lib/**/*.{rb,arb,erb,css,js,rake,tt,yml} src/**/*.rs ext/{Cargo.toml,build.rs,extconf.rb} ext/src/*.rs
       Cargo.{toml,lock} docs/*.md README.md CHANGELOG.md LICENSE.txt],
    base: __dir__
  )
  spec.extensions = ["ext/extconf.rb"]

  spec.add_dependency "activeadmin", ">= 3.2", "< 4.1"
  spec.add_dependency "activerecord", ">= 7.2", "< 8.2"
  spec.add_dependency "nokogiri", ">= 1.15"
  spec.add_dependency "railties", ">= 7.2", "< 8.2"
  spec.add_dependency "rb_sys", "~> 0.9.130"
  spec.add_dependency "ssrf_filter", "~> 1.6"
  spec.add_dependency "xsv", "~> 1.3"
  spec.add_dependency "zeitwerk", "~> 2.6"
end
