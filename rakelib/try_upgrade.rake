# frozen_string_literal: true

old_gems = File.expand_path("../tmp/old_gems/#{RUBY_VERSION}", __dir__)
version = "0.3.0"
commit = "47819cc"

old_gem = file "#{old_gems}/specifications/activeadmin_mcp-#{version}.gemspec" do
  require "tmpdir"
  Dir.mktmpdir do |source|
    sh "git archive #{commit} | tar --extract --directory #{source}"
    Bundler.with_unbundled_env do
      sh "gem", "build", "--output", "old.gem", chdir: source
      # Under RubyGems, rb_sys heeds the profile only with RB_SYS_TEST.
      sh({ "RB_SYS_CARGO_PROFILE" => "dev", "RB_SYS_TEST" => "1" },
         "gem", "install", "--norc", "--install-dir", old_gems, "--ignore-dependencies", "-N", "old.gem", chdir: source)
    end
  end
end

desc "Build #{version} from the history, use it in a new app, and follow docs/upgrading.md there"
task try_upgrade: [:compile, old_gem.name] do
  sh({ "OLD_GEMS" => old_gems }, "bundle", "exec", "rspec", "spec/e2e/upgrade_from_0_3_spec.rb")
end
