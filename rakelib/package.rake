# frozen_string_literal: true

gemspec = Gem::Specification.load("activeadmin_mcp.gemspec")

desc "Build the source gem, into pkg/"
task :build do
  mkdir_p "pkg", verbose: false
  Bundler.with_unbundled_env { sh "gem", "build", gemspec.loaded_from, "--output", "pkg/#{gemspec.file_name}" }
end

desc "Build a precompiled gem into pkg/: for this machine and this Ruby, or in Docker for a platform and every Ruby"
task :precompile, [:platform] do |_task, arguments|
  build = "export BUNDLE_GEMFILE=gemfiles/precompile.gemfile && (bundle check || bundle install) && " \
          "bundle exec rake --rakefile rakelib/precompile/Rakefile --rakelibdir rakelib/precompile"
  next Bundler.with_unbundled_env { sh build } unless arguments[:platform]

  require "rake_compiler_dock"
  rubies = RakeCompilerDock.cross_rubies.values.map { Gem::Version.new(_1) }.grep(gemspec.required_ruby_version)
  sh "bundle", "exec", "rb-sys-dock", "--platform", arguments[:platform], "--ruby-versions", rubies.join(","),
     "--", build
end
