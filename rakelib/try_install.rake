# frozen_string_literal: true

# Under RubyGems, rb_sys heeds RB_SYS_CARGO_PROFILE only if this is set too.
def chosen_profile = ENV.key?("RB_SYS_CARGO_PROFILE") ? { "RB_SYS_TEST" => "1" } : {}

def without_cargo
  folders = ENV.fetch("PATH").split(File::PATH_SEPARATOR).reject { File.exist?(File.join(_1, "cargo")) }
  { "PATH" => folders.join(File::PATH_SEPARATOR), "CARGO" => nil }
end

namespace :try_install do
  task package: :build do
    NewApp.try(chosen_profile) { |app| app.add_package(File.expand_path("pkg/#{NewApp::GEMSPEC.file_name}")) }
  end

  task :git do
    NewApp.try(chosen_profile) { |app| app.add_gem("--git", "file://#{Dir.pwd}") }
  end

  task precompiled: :precompile do
    package = "pkg/#{NewApp::GEMSPEC.full_name}-#{Gem::Platform.new(RUBY_PLATFORM)}.gem"
    NewApp.try(without_cargo) { |app| app.add_package(File.expand_path(package)) }
  end
end

desc "Follow the README in a new app, installing from each of FROM=package,git (the default) or precompiled"
task :try_install do
  require_relative "new_app/new_app"
  known = %w[package git precompiled]
  sources = ENV.fetch("FROM", "package,git").downcase.scan(/[^\s,]+/)
  abort "FROM takes one or more of #{known.join(", ")}." if sources.empty? || (sources - known).any?

  sources.each { |source| Rake::Task["try_install:#{source}"].invoke }
end
