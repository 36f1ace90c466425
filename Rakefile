# frozen_string_literal: true

require "bundler"
require "rspec/core/rake_task"

# A library built for one Ruby loads in another and misreads its objects, so each has its own build.
ruby_series = RUBY_VERSION[/\d+\.\d+/]

desc "Build the Rust core for this Ruby (RB_SYS_CARGO_PROFILE=release optimizes it)"
task :compile do
  build = File.expand_path("tmp/native/#{ruby_series}", __dir__)
  installed = File.expand_path("lib/activeadmin_mcp/#{ruby_series}", __dir__)
  library = "activeadmin_mcp_native.#{RbConfig::CONFIG.fetch("DLEXT")}"
  ENV["RB_SYS_CARGO_PROFILE"] ||= "dev"

  FileUtils.mkdir_p [build, installed]
  ruby File.expand_path("ext/extconf.rb", __dir__), chdir: build, out: File::NULL, verbose: false
  sh "make", "--silent", chdir: build, verbose: false
  FileUtils.install File.join(build, library), installed
end

desc "Run the core's tests"
task(:cargo_test) { sh "cargo", "test", "--locked", "--quiet" }

RSpec::Core::RakeTask.new(spec: :compile) { |task| task.verbose = false }

# Both run under their own Gemfile, whichever this is.
def measure(script)
  environment = { "BUNDLE_GEMFILE" => File.expand_path("gemfiles/bench.gemfile", __dir__), "RUBY_YJIT_ENABLE" => "1" }
  ENV["RB_SYS_CARGO_PROFILE"] = "release"
  Rake::Task[:compile].invoke
  Bundler.with_original_env do
    sh(environment, "bundle check > /dev/null || bundle install --quiet", verbose: false)
    sh(environment, "bundle", "exec", "ruby", "spec/bench/#{script}.rb", verbose: false)
  end
end

desc "Compare the gem with its peers, on Ruby 4.0 (ONLY=query picks workloads)"
task(:bench) { measure(:compare) }

desc "Time plans and exports beside the browser, and watch their memory, on Ruby 4.0 (ONLY=plan picks)"
task(:bulk) { measure(:bulk) }

desc "Check growth, memory and careless requests under Puma, on Ruby 4.0 (ONLY=Careless picks)"
task(:stress) { measure(:stress) }

task default: %i[cargo_test spec]
