# frozen_string_literal: true

require_relative "new_app"

RSpec.describe "An app on Rails' own authentication, set up as docs/hosts.md says", :process, if: Rails::VERSION::MAJOR >= 8 do
  attr_reader :default_token, :customer_token

  def app = @shop

  before(:context) do
    @shop = NewApp.new("sessions_app")
    # Otherwise the generator would add it to the project's own Gemfile.
    app.write("Gemfile", 'gem "bcrypt"')
    app.rails("generate", "authentication")
    app.rails("generate", "migration", "AddAdminToUsers", "admin:boolean")
    app.write("config/initializers/active_admin.rb", "ActiveAdmin.setup do |config|\n  config.comments = false\nend\n")
    app.rails("generate", "activeadmin_mcp:install")
    app.follow("Without Devise")
    app.rails("db:migrate", "db:seed")
    @default_token, @customer_token = [" Admin@example.com", "customer@example.com"].map { |email| app.token(email) }
    app.start
  end

  after(:context) { app.remove }

  before do
    host! "localhost"
    %w[notes sessions].each { |table| app.sql("DELETE FROM #{table}") }
    app.sql("INSERT INTO notes (id, title) VALUES (1, 'First')")
  end

  def notes = app.sql("SELECT title, signer FROM notes ORDER BY id")

  def sign_in_at(path)
    get path
    follow_redirect!
    press "Sign in", email_address: "admin@example.com", password: "password"
  end

  it "lists, reads and writes, in one saved session" do
    expect(tools).to include("note_sign", "query")
    expect(queried("Note", :title)).to eq(%w[First])
    expect(create("Note", attributes: { title: "Second" })).to include("created" => %w[title])
    expect(update("Note", id: 1, attributes: { title: "Last" })).to include("updated" => %w[title])

    expect(notes).to eq([["Last", nil], ["Second", nil]])
    expect(app.sql("SELECT user_agent FROM sessions")).to eq([%w[MCP]])
    expect(response.headers).not_to include("set-cookie")
  end

  it "turns away whom the admin turns away" do
    expect(tools(token: customer_token)).to be_empty
    expect(query("Note", token: customer_token)).to fail_with(:not_authorized)
    expect(update("Note", token: customer_token, id: 1, attributes: { title: "Last" })).to fail_with(:not_authorized)
    expect(notes).to eq([["First", nil]])
  end

  it "neither tells nor changes what a user signs in with" do
    users = app.sql("SELECT * FROM users")

    expect(show("User", id: 1)["record"]).to include("email_address").and exclude("password_digest")
    expect(update("User", id: 1, attributes: { password: "guessable" })).to fail_with(:invalid_arguments)
    expect(update("User", id: 1, attributes: { email_address: "other@example.com" })).to fail_with(:approval_required)
    expect(app.sql("SELECT * FROM users")).to eq(users)
  end

  it "has the MCP page, for tokens and approvals" do
    sign_in_at "/admin/mcp"
    press "Create token", token: { name: "Laptop", access: "write", lifetime: "7" }
    token = html.at_css("textarea#token").text.strip

    get call("note_sign", { id: 1 }, token:).fetch("approval_url")
    press "Approve"
    expect(call("note_sign", { id: 1 }, token:)).to be_done
    expect(notes).to eq([%w[First admin@example.com]])

    get "/admin/mcp"
    expect(page_text).to include("Laptop", "note_sign")
    press "Revoke"
    expect(ping_status(token:)).to eq(401)
  end

  it "takes the app's own tokens through authentication_method" do
    files = %w[app/models/user.rb config/initializers/activeadmin_mcp.rb].index_with { |path| app.read(path) }
    app.halt
    app.follow("The app's own tokens")
    script = "print [defined?(Devise), *User.all.map { _1.generate_token_for(:mcp) }].to_json"
    devise, own, customers = JSON.parse(app.rails("runner", script))
    app.start

    expect(devise).to be_nil
    expect(update("Note", token: own, id: 1, attributes: { title: "Last" })).to include("updated" => %w[title])
    expect(update("Note", token: customers, id: 1, attributes: { title: "No" })).to fail_with(:not_authorized)
    expect([default_token, nil].map { |token| ping_status(token:) }).to eq([401, 401])
    expect(notes).to eq([["Last", nil]])
    sign_in_at "/admin/mcp"
    expect(page_text).to include("update").and exclude("Create token")
  ensure
    app.halt
    files.each { |path, text| app.write(path, text) }
    app.start
  end
end
