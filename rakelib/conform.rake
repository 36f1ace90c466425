# frozen_string_literal: true

desc "Run the official conformance scenarios and the inspector's schema lint, in both eras (needs npm)"
task conform: :compile do
  sh "npm install --prefix spec/e2e --no-audit --no-fund --no-package-lock --silent", verbose: false
  ruby "spec/e2e/conform/run.rb", verbose: false
end
