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
    @token = rails("activeadmin_mcp:token", "AS=#{ADMIN}").strip
    FileUtils.cp_r File.join(__dir__, "app"), @root
    rails "runner", "%w[Ada Bob Cy].each { Volunteer.create!(name: _1) }"
    use_tools
    check_what_is_left
  end

  private

  def use_tools
    @server.start
    check "the query", call("query", resource: "Volunteer", q: { name_cont: "Bo" })["records"]&.map { _1["id"] }, [2]
    check "the action", call("volunteer_create_warning", id: 2, reason: "Late", severity: "low")["outcome"], "done"
    rows = { 1 => "Ada King", 3 => "Cy Young" }.map { |id, name| { id:, attributes: { name: } } }
    plan = call("plan_changes", tool: "update", arguments: { resource: "Volunteer" }, rows:)
    check "the plan", call("apply_plan", plan: plan["plan"]).values_at("status", "applied"), ["done", 2]
  ensure
    @server.stop
  end

  def call(name, arguments)
    text = @server.rpc("tools/call", { name:, arguments: }, token: @token).dig("content", 0, "text")
    puts "#{name}: #{text}"
    JSON.parse(text)
  end

  def check_what_is_left
    names, warnings, audit, library = JSON.parse(rails("runner", <<~RUBY))
      warnings = VolunteerWarning.all.map { [_1.volunteer_id, _1.admin_user.email, _1.reason, _1.severity] }
      audit = ActiveadminMcp::Call.where(changed_records: 1..).order(:id).pluck(:tool, :outcome)
      puts [Volunteer.order(:id).pluck(:name), warnings, audit, $".grep(/activeadmin_mcp_native/).first].to_json
    RUBY
    check "the stored names", names, ["Ada King", "Bob", "Cy Young"]
    check "the stored warnings", warnings, [[2, ADMIN, "Late", "low"]]
    check "the audit trail", audit, [%w[volunteer_create_warning ok], %w[update ok], %w[update ok]]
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
