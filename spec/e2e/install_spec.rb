# frozen_string_literal: true

require "tmpdir"
require_relative "../dummy/script/local_app"

# A second app, which eager-loads, has the acronyms API and MCP, UUID keys and its own names for its user.
RSpec.describe "Installing into another app", :process do
  let(:root) { Pathname(Dir.mktmpdir) }
  let(:environment) { "production" }
  let(:app) { LocalApp.new(environment:, root: root.to_s) }
  let(:initializer) { root.join("config/initializers/activeadmin_mcp.rb") }

  before do
    shared = %w[bin/rails Rakefile config.ru config/application.rb config/boot.rb config/environment.rb config/database.yml
                config/initializers/devise.rb config/initializers/inflections.rb app/assets/config/manifest.js]
    shared.each { |path| write(path, Rails.root.join(path).read) }
    FileUtils.cp_r("#{__dir__}/other_app/.", root)
    app.rails("db:migrate")
  end

  after do
    app.stop
    root.rmtree
  end

  def write(path, text) = root.join(path).tap { |file| file.dirname.mkpath }.write(text)

  def source_files = root.glob("{app,config,db}/**/*.rb").to_h { |file| [file, file.read] }

  def install(*options) = app.rails("generate", "activeadmin_mcp:install", *options)

  def rename(token, path: "/mcp")
    arguments = { id: "6f1c2a52-0000-4000-8000-000000000001", name: "Renamed" }
    JSON.parse(app.rpc("tools/call", { name: "operator_rename", arguments: }, token:, path:).dig("content", 0, "text"))
  end

  it "works first time, and adds only what is missing when it is run again" do
    install
    app.rails("db:migrate")
    installed = source_files
    expect(initializer.read).to include('config.user_class = "Operator"')
    expect(root.glob("db/migrate/*_create_agent_tokens.rb").sole.read).to include("type: :string")

    initializer.delete
    install
    expect(source_files).to eq(installed)

    token = app.token("OPERATOR@example.com")
    app.start
    expect(rename(token)).to be_done.and include("flash" => { "notice" => "Renamed by operator@example.com" })
  end

  it "keeps the tokens of an app that has no audit trail yet, which writes once it has" do
    install
    root.glob("db/migrate/*_create_agent_{calls,grants,plans,files}.rb").each(&:delete)
    app.rails("db:migrate")
    token = app.token("operator@example.com")
    app.start
    expect(rename(token)).to fail_with(:failed, /audit trail/)

    routes = root.join("config/routes.rb")
    write("config/routes/agents.rb", routes.read[/mount .*/])
    routes.write(routes.read.sub(/mount .*/, "draw :agents"))
    expect { install }.not_to(change { routes.read })
    app.rails("db:migrate")
    expect(rename(token)).to be_done
    expect(app.rails("runner", "print ActiveadminMcp::Call.sole.user.email")).to eq("operator@example.com")
  end

  it "serves OAuth beside Doorkeeper, which keeps its routes and the app's own metadata" do
    write("config/initializers/doorkeeper.rb", <<~RUBY)
      Doorkeeper.configure { orm(:active_record) && grant_flows(%w[client_credentials]) }
    RUBY
    application = root.join("config/application.rb")
    application.write(application.read.sub("Bundler.require", %(Bundler.require\nrequire "doorkeeper")))
    routes = root.join("config/routes.rb")
    routes.write(routes.read.sub(/draw do$/, <<~RUBY))
      draw do
        use_doorkeeper
        get "/.well-known/oauth-authorization-server(/*any)", to: ->(_) { [200, {}, ['{"issuer":"own"}']] }
    RUBY
    app.rails("generate", "doorkeeper:migration")
    install("--oauth")
    app.rails("db:migrate")
    secret = app.rails("runner", 'print Doorkeeper::Application.create!(name: "A", uid: "a", redirect_uri: "https://a.example").secret')
    app.start
    form = { grant_type: "client_credentials", client_id: "a", client_secret: secret }

    metadata = ["", "/other", "/mcp"].map { |path| Net::HTTP.get(URI("#{app.url}/.well-known/oauth-authorization-server#{path}")) }
    expect(metadata.map { |text| JSON.parse(text)["issuer"] }).to eq(["own", "own", "#{app.url}/mcp"])
    theirs = JSON.parse(Net::HTTP.post_form(URI("#{app.url}/oauth/token"), form).body).fetch("access_token")
    expect(app.post("{}", token: theirs).code).to eq("401")
    expect(app.post('{"redirect_uris":["https://a.example/"]}', token: nil, path: "/mcp/oauth/register").code).to eq("201")
  end

  it "fails at boot for an unknown user class or an unknown namespace" do
    { "user_class = 'Nobody'" => "a model that exists", "namespaces = %i[admn]" => "[:admin]" }.each do |setting, fix|
      initializer.write("ActiveadminMcp.config.#{setting}")
      expect(app.attempt("runner", "1")[1]).to include(fix)
    end
  end

  it "keeps the tokens and the path of an app that ran 0.2.0" do
    initializer.write(<<~RUBY)
      ActiveadminMcp.configure do |config|
        config.user_class = "Operator"
        config.mount_path = "/agents"
      end
    RUBY
    write("db/migrate/20260102000000_create_mcp_api_tokens.rb", <<~RUBY)
      class CreateMCPAPITokens < ActiveRecord::Migration[7.2]
        def up
          execute "CREATE TABLE mcp_api_tokens (id integer PRIMARY KEY, user_id varchar NOT NULL, token_digest varchar NOT NULL,
                   name varchar, last_used_at datetime, created_at datetime, updated_at datetime)"
          execute "INSERT INTO mcp_api_tokens (user_id, token_digest) SELECT id, '#{Digest::SHA256.hexdigest("aamcp_old")}' FROM operators"
        end
      end
    RUBY
    app.rails("db:migrate")
    install
    app.rails("db:migrate")
    app.start

    expect(rename("aamcp_old", path: "/agents")).to be_done
    expect(root.join("config/routes.rb").read).to include('mount ActiveadminMcp::Engine => "/agents"')
  end

  it "knows an app that ran 0.2.0 by its schema alone" do
    write("db/schema.rb", %(ActiveRecord::Schema.define do\n  create_table "mcp_api_tokens" do |t|\n    t.integer "user_id"\n  end\nend\n))
    install

    expect(root.glob("db/migrate/*_{create,upgrade}_agent_tokens.rb").map(&:read)).to match([/:user_type, false, "User"/])
  end

  context "when it is in development" do
    let(:environment) { "development" }

    it "follows an edit to the admin, and doctor points at a mistake" do
      install
      app.rails("db:migrate")
      token = app.token("operator@example.com")
      app.start
      expect(rename(token)).to be_done
      expect(app.attempt("activeadmin_mcp:doctor").last).to be_success

      admin = root.join("app/admin/operators.rb")
      admin.write(admin.read.sub("description:", "descripton:"))
      expect(app.rpc("tools/list", token:)["tools"].pluck("name")).to include(*Client::READING_TOOLS).and exclude(/rename/)
      output, _, status = app.attempt("activeadmin_mcp:doctor")
      expect([status.exitstatus, output]).to match([1, %r{app/admin/operators\.rb:4: operator_rename: Unknown key}])
    end
  end
end
