# frozen_string_literal: true

require "tmpdir"
require_relative "../dummy/script/local_app"

# An app from `rails new`, with the files of one folder in spec/e2e laid over it. It is also a Rack app that passes each
# request to its Puma, so a group whose `app` it is can use the Client and Browser helpers on it.
class NewApp < LocalApp
  PROJECT = Pathname(__dir__).join("../..")
  ADMIN_GEMS = %w[propshaft sprockets-rails importmap-rails activeadmin activeadmin_mcp].freeze

  attr_reader :root

  # Of the bundle, it loads only the admin's gems and those named.
  def initialize(folder, gems: [])
    @root = Pathname(Dir.mktmpdir).join("shop")
    execute("-e", 'require "rails/cli"', "new", root.to_s, *%w[--minimal --skip-bundle --skip-git --skip-test], chdir: root.dirname)
    super(environment: "development", root:)
    edit("config/application.rb", /^Bundler\.require.*/, <<~RUBY)
      (#{ADMIN_GEMS + gems} & Gem.loaded_specs.keys).each { |name| require name.sub("sprockets-rails", "sprockets/railtie") }
    RUBY
    write("app/assets/stylesheets/active_admin.css", "")
    write("app/assets/javascripts/active_admin.js", "")
    FileUtils.cp_r("#{__dir__}/#{folder}/.", root)
  end

  def write(path, text) = root.join(path).tap { |file| file.dirname.mkpath }.write(text)

  def read(path) = root.join(path).read

  def edit(path, old, new) = write(path, read(path).sub!(old, new) || raise("#{path} has no #{old.inspect}"))

  # Puts each Ruby block of a section of docs/hosts.md into the file that its first line names: inside its class or
  # block if the file exists.
  def follow(section)
    text = PROJECT.join("docs/hosts.md").read[/^\#+ #{section}\n.*?(?=^\#\#+ |\z)/m]
    text.scan(/^```ruby\n# (\S+)\n(.*?)^```/m) do |path, code|
      root.join(path).exist? ? edit(path, /^(?=end$)/, code) : write(path, code)
    end
  end

  def use_gemfile(name) = install(PROJECT.join("gemfiles/#{name}.gemfile"), "--prefer-local")

  # Its gems are installed already, some of them in `folder`.
  def use_own_gemfile(folder)
    @env["GEM_PATH"] = [folder, *Gem.path].join(File::PATH_SEPARATOR)
    install(root.join("Gemfile"), "--local")
  end

  def bundle(*command) = execute(Gem.bin_path("bundler", "bundle"), *command, env: @env.merge("RUBYOPT" => nil))

  def sql(statement)
    SQLite3::Database.open(@database) { |database| return database.tap { database.busy_timeout = 5000 }.execute(statement) }
  end

  def halt = Process.kill("TERM", @pid) && wait

  def remove
    stop
    root.dirname.rmtree
  end

  def call(env)
    request = ActionDispatch::Request.new(env)
    headers = env.select { |key, _| key.match?(/\A(HTTP_|CONTENT_TYPE)/) }.transform_keys { |key| key.delete_prefix("HTTP_").dasherize }
    reply = Net::HTTP.start("127.0.0.1", port, nil) do |http|
      http.send_request(request.method, request.fullpath, request.raw_post.presence, headers)
    end
    body = String.new(reply.body.to_s, encoding: "UTF-8")
    [reply.code.to_i, reply.to_hash.transform_values { |values| values.one? ? values.first : values }, [body]]
  end

  private

  def install(gemfile, option)
    @env.merge!(ENV.keys.grep(/\ABUNDLE_(GEMFILE|LOCKFILE)|\ABUNDLER_|\ARUBYLIB\z/).index_with(nil))
    @env.merge!("BUNDLE_GEMFILE" => gemfile.to_s, "RUBYOPT" => "-rbundler/setup")
    bundle("install", option)
  end

  def execute(*arguments, chdir: root, env: {})
    output, status = Open3.capture2e(env, RbConfig.ruby, *arguments, chdir:)
    raise output unless status.success?
  end
end
