# frozen_string_literal: true

require "open3"
require "tmpdir"
require_relative "../../spec/dummy/script/local_app"

# A newly generated Rails, ActiveAdmin and Devise app outside the checkout, in which the README is followed.
# It has this bundle's Rails and ActiveAdmin. Gems that are installed already are used; new ones go in a throwaway home.
class NewApp
  GEMSPEC = Gem.loaded_specs.fetch("activeadmin_mcp")
  ADMIN = "admin@example.com"

  # The block adds the gem to the app.
  def self.try(environment)
    $stdout.sync = true
    Dir.mktmpdir("new_app") do |folder|
      home = File.join(File.realpath(folder), "gems")
      gems = { "GEM_HOME" => home, "GEM_PATH" => [home, *Gem.path].join(File::PATH_SEPARATOR) }
      Bundler.with_unbundled_env do
        ENV.update({ **gems, **environment, "DATABASE_URL" => nil, "RAILS_ENV" => nil })
        app = new(File.join(folder, "back_office"))
        app.generate
        yield app
        app.follow_readme
      end
    end
  end

  def initialize(root)
    @root = root
    @server = LocalApp.new(environment: "development", root:, database_url: nil)
  end

  def generate
    run "ruby", "-e", %(load Gem.activate_bin_path("railties", "rails", "#{version("railties")}")), "new", ".",
        "--skip-bundle", "--skip-git", "--skip-bootsnap", "--skip-javascript", "--skip-test", "--skip-dev-gems",
        "--skip-rubocop", "--skip-brakeman", "--skip-kamal", "--skip-thruster", "--skip-solid", "--skip-active-storage"
    assets = version("activeadmin").start_with?("3.") ? "sassc-rails" : "importmap-rails"
    File.write(File.join(@root, "Gemfile"), <<~RUBY, mode: "a")
      gem "activeadmin", "#{version("activeadmin")}"
      gem "devise"
      gem "#{assets}"
    RUBY
    run "bundle", "install"
    rails "generate", "active_admin:install"
    rails "generate", "model", "Volunteer", "name"
    rails "generate", "model", "VolunteerWarning", "volunteer:references", "admin_user:references", "reason", "severity"
    rails "db:migrate", "db:seed"
  end

  def add_package(path)
    # Without these a gemrc can choose another home, and the build loses GEM_PATH. Bundler finds the dependencies.
    run "gem", "install", "--norc", "--install-dir", ENV.fetch("GEM_HOME"), "--ignore-dependencies", "-N", path
    add_gem
  end

  def add_gem(*options) = run("bundle", "add", GEMSPEC.name, *options)

  def follow_readme
    rails "generate", "activeadmin_mcp:install"
    rails "db:migrate"
    token = rails("activeadmin_mcp:token", "AS=#{ADMIN}").strip
    FileUtils.cp File.join(__dir__, "volunteers.rb"), File.join(@root, "app/admin")
    id = rails("runner", 'print Volunteer.create!(name: "A volunteer").id')
    check "the outcome", warn_volunteer(id, token)["outcome"], "done"
    check_what_is_left(id)
  end

  private

  def warn_volunteer(id, token)
    @server.start
    call = { name: "volunteer_create_warning", arguments: { id:, reason: "Late", severity: "low" } }
    JSON.parse(@server.rpc("tools/call", call, token:).dig("content", 0, "text")).tap { puts JSON.generate(_1) }
  ensure
    @server.stop
  end

  def check_what_is_left(id)
    warnings, audit, library = JSON.parse(rails("runner", <<~RUBY))
      warnings = VolunteerWarning.all.map { [_1.volunteer_id.to_s, _1.admin_user.email, _1.reason, _1.severity] }
      puts [warnings, ActiveadminMcp::Call.pluck(:tool, :outcome), $".grep(/activeadmin_mcp_native/).first].to_json
    RUBY
    check "the stored warnings", warnings, [[id, ADMIN, "Late", "low"]]
    check "the audit trail", audit, [%w[volunteer_create_warning ok]]
    check "that #{library} is the new install's", library.to_s.start_with?(ENV.fetch("GEM_HOME")), true
  end

  def check(what, actual, expected)
    actual == expected ? puts("Checked #{what}") : abort("Checking #{what}: #{actual.inspect}, not #{expected.inspect}")
  end

  def version(name) = Gem.loaded_specs.fetch(name).version.to_s

  def rails(*command) = run("bin/rails", *command)

  def run(*command)
    puts "$ #{command.join(" ").lines.first}"
    output, errors, status = Open3.capture3(*command, chdir: @root)
    status.success? ? output : abort("#{output}#{errors}")
  end
end
