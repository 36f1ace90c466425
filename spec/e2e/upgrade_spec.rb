# frozen_string_literal: true

require_relative "new_app"

# Each app has a User and an AdminUser with the same id, and really runs the published gem first.
RSpec.describe "Replacing 0.2.0", :process, if: RUBY_VERSION >= "4" do
  let(:app) { NewApp.new("upgrade_app", gems: %w[devise]) }
  let(:initializer) { "config/initializers/activeadmin_mcp.rb" }
  let(:page) { "/admin/mcp_api_tokens" }

  before do
    host! "localhost"
    app.use_gemfile("bench_old")
  end

  after { app.remove }

  def install(*options) = app.rails("generate", "activeadmin_mcp:install", *options)

  def install_old
    install("--auth", "devise_token")
    app.edit(initializer, '# config.mount_path = "/mcp"', 'config.mount_path = "/agents"')
    app.rails("db:migrate")
  end

  # With the steps that docs/upgrading.md gives.
  def change_version
    app.use_gemfile("bench")
    app.write(initializer, app.read(initializer).gsub(/^ *config.authentication_method = :devise_token\n/, ""))
    FileUtils.rm_f(app.root.join("app/admin/mcp_api_tokens.rb"))
  end

  def upgrade = install.tap { app.rails("db:migrate") }

  def keep_user_class = app.write(initializer, %(#{app.read(initializer)}ActiveadminMcp.config.user_class = "User"\n))

  def admin_is_for_admin_users
    settings = "config/initializers/active_admin.rb"
    app.write(settings, app.read(settings).gsub(/(:[a-z]+)_user/, '\1_admin_user'))
  end

  def sign_in_as(scope) = submit("/#{scope}s/sign_in", scope => { email: "#{scope}@example.com", password: "password" })

  def token_from_old_page
    get page
    press "Generate Token", mcp_token: { name: "Laptop" }
    html.at_css(".mcp-raw-token").text
  end

  # Not Client#call, because 0.2.0 has neither isError nor structuredContent.
  def run_tool(token, name, arguments)
    reply = rpc("tools/call", { name:, arguments: }, token:, path: "/agents/")
    JSON.parse(reply.dig("result", "content", 0, "text"))
  end

  def publish(token) = run_tool(token, "post_publish", id: 1, status: "public")

  def reset_posts
    ["DELETE FROM posts", "DELETE FROM sqlite_sequence WHERE name = 'posts'",
     "INSERT INTO posts (title, status) VALUES ('First', 'draft'), ('Second', 'locked')"].each { |statement| app.sql(statement) }
  end

  def posts = app.sql("SELECT * FROM posts ORDER BY id")

  # What a client is told in one sitting, and what it leaves in the database.
  def sitting(token)
    reset_posts
    handshake = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "Spec", version: "1" } }
    told = [["list_resources", {}], ["query", { resource: "Post", q: { title_cont: "ir" }, limit: 500 }],
            ["describe_form", { resource: "Post", action: "edit" }],
            ["create", { resource: "Post", attributes: { title: "Third", status: "draft" } }],
            ["update", { resource: "Post", id: 3, attributes: { title: "Last" } }],
            ["post_publish", { id: 1, status: "public", rank: "2" }], ["post_publish", { id: 2, status: "public" }],
            ["post_publish", { id: "3", status: "unlisted", rank: 5 }], ["post_unpin", { id: 3 }], ["post_recount", {}],
            ["post_set_status", { ids: [1, "3"], status: "archived" }]].map { |name, arguments| run_tool(token, name, arguments) }
    told.each { |result| result["redirect_to"] &&= URI(result["redirect_to"]).path }
    { revision: rpc("initialize", handshake, token:, path: "/agents").dig("result", "protocolVersion"), told:, posts:,
      tools: tools(token:, path: "/agents").transform_values { |tool| tool["inputSchema"]["properties"].keys.index_with(true) } }
  end

  # The same, but for further keys.
  def extend_upon(old)
    case old
    when {} then be_a(Hash)
    when Hash then include(old.transform_values { |value| extend_upon(value) })
    when Array then match(old.map { |value| extend_upon(value) })
    else eq(old)
    end
  end

  it "keeps the tokens, the declarations and the clients" do
    install_old
    app.edit(initializer, "# config.current_user_method = :current_admin_user", "config.current_user_method = :current_user")
    app.start
    sign_in_as :user
    token = token_from_old_page
    old = sitting(token)
    old[:told][2].delete("source") # It could not read this form.
    expect(old[:told].pluck("error").compact).to eq(["It is locked"])
    expect(old[:posts]).to eq([[1, "First", "archived", nil, 2], [2, "Second", "locked", nil, nil], [3, "Last", "archived", nil, nil]])
    app.halt

    change_version
    expect(upgrade).to include("read them as: User")
    keep_user_class
    expect(install).not_to match(/create|append|route/)
    app.start
    expect(sitting(token)).to extend_upon(old)

    get "/admin/mcp"
    expect(page_text).to include("Laptop", "http://localhost/agents", "post_publish")
  end

  it "never takes a User's token for an AdminUser's" do
    admin_is_for_admin_users
    install_old
    token = app.rails("runner", "print ActiveadminMcp::ApiToken.create!(user: User.first).raw_token")
    reset_posts
    untouched = posts

    change_version
    # Mounted by hand, so that the token gets as far as it can without the generator.
    app.write("config/initializers/mount.rb", "ActiveadminMcp.config.mount_strategy = :append")
    app.start
    rpc("tools/call", { name: "post_publish", arguments: { id: 1, status: "public" } }, token:, path: "/agents")
    expect(response.status).to eq(503)
    app.halt

    upgrade
    keep_user_class
    app.start
    expect(publish(token)).to fail_with(:not_authorized)
    app.halt

    app.edit(initializer, /^.*"User"\n\z/, "")
    app.start
    expect(ping_status(token:, path: "/agents")).to eq(401)
    expect(posts).to eq(untouched)
    expect(publish(app.token("admin_user@example.com")))
      .to be_done.and include("flash" => { "notice" => "Published by admin_user@example.com" })

    app.rails("db:rollback", "STEP=6")
    expect(app.sql("SELECT token_digest FROM mcp_api_tokens")).to eq([[Digest::SHA256.hexdigest(token)]])
  end

  it "keeps an AdminUser's token, wherever user_class was set" do
    admin_is_for_admin_users
    app.edit("config/initializers/active_admin.rb", /^end/, <<~RUBY)
      end
      ActiveadminMcp.config.user_class = "AdminUser"
    RUBY
    install_old
    token = app.rails("runner", "print ActiveadminMcp::ApiToken.create!(user: AdminUser.first).raw_token")
    reset_posts

    change_version
    upgrade
    app.start
    expect(publish(token)).to be_done.and include("flash" => { "notice" => "Published by admin_user@example.com" })
  end

  it "closes an open endpoint, at the same path" do
    admin_is_for_admin_users
    install

    change_version
    upgrade
    reset_posts
    token = app.token("admin_user@example.com")
    app.start
    expect(ping_status(token: nil)).to eq(401)
    expect(call("post_publish", { id: 1, status: "public" }, token:)).to be_done
  end
end
