# frozen_string_literal: true

require_relative "new_app"

# `rake try_upgrade` builds that version, and runs this.
RSpec.describe "Replacing 0.3.0", if: ENV.key?("OLD_GEMS") do
  let(:app) { NewApp.new("upgrade_app", gems: %w[devise]) }
  let(:issuer) { "http://localhost/mcp" }
  let(:default_token) { app.token("user@example.com") }

  before do
    host! "localhost"
    app.edit("app/admin/posts.rb", /^end/, <<~RUBY)
        member_action :promote, method: :post, mcp: { description: "Promote a post", confirm: :in_admin, params: { note: {} } } do
          resource.increment!(:rank)
          redirect_to resource_path
        end
      end
    RUBY
  end

  after { app.remove }

  def gemfile(requirement)
    gems = Gem.loaded_specs.values_at("rails", "activeadmin", "devise", "puma", "sqlite3", "json", "sprockets-rails", "propshaft",
                                      "importmap-rails").compact.map { |gem| %(gem "#{gem.name}", "#{gem.version}"\n) }
    app.write("Gemfile", %(source Gem.default_sources.first\n#{gems.join}gem "activeadmin_mcp", #{requirement}\n))
  end

  def install_old
    gemfile '"0.3.0"'
    app.use_own_gemfile(ENV.fetch("OLD_GEMS"))
    app.rails("generate", "activeadmin_mcp:install", "--oauth")
    app.rails("db:migrate")
    %w[First Second Third Fourth].each { |title| app.sql("INSERT INTO posts (title, status, rank) VALUES ('#{title}', 'draft', 0)") }
  end

  def update_gem
    gemfile "path: #{NewApp::PROJECT.to_s.inspect}"
    app.bundle("update", "activeadmin_mcp", "--local")
  end

  def served_version
    handshake = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "Spec", version: "1" } }
    rpc("initialize", handshake).dig("result", "serverInfo", "version")
  end

  def promote(id) = call("post_promote", id:, note: "Popular")

  def keyed_calls
    [call("post_publish", id: 1, status: "public", rank: 0, idempotency_key: "publish"),
     create("Post", attributes: { title: "Fifth" }, idempotency_key: "create")]
  end

  def stored(column) = app.sql("SELECT #{column} FROM posts ORDER BY id").flatten

  it "keeps its tokens, grants, keys, approvals and activity", :aggregate_failures do
    install_old
    app.start
    expect(served_version).to eq("0.3.0")
    submit "/users/sign_in", user: { email: "user@example.com", password: "password" }
    reader = app.rails("activeadmin_mcp:token", "AS=user@example.com", "SCOPES=read").strip
    grant = connect
    first_replies = keyed_calls
    expect(first_replies).to match([be_done, include("id" => 5)])
    pending, approved, rejected = [2, 3, 4].map { |id| promote(id) }
    decide(approved, "Approve")
    decide(rejected, "Reject")
    app.halt

    update_gem
    app.start
    expect(ping_status).to eq(503)
    app.halt

    written = app.rails("generate", "activeadmin_mcp:install").scan(/^ *(?:create|append|insert|route|conflict) +(.*)/).flatten
    expect(written).to match([/bind_agent_tokens/, /create_agent_plans/, /create_agent_files/])
    app.rails("db:migrate")
    expect(app.rails("activeadmin_mcp:doctor")).to include("Post")
    app.start
    expect(served_version).to eq(ActiveadminMcp::VERSION)

    expect([default_token, reader].map { |token| tools(token:).key?("update") }).to eq([true, false])
    expect([connected?(grant), connected?(refresh(grant))]).to eq([true, true])
    expect(keyed_calls).to match(first_replies.map { |reply| include(reply.merge("replayed" => true)) })
    expect(entries).to include(/ran “Publish a post”.*Done/, /asked to run “Promote a post”.*Approval required/)
    expect(page_text).to include("Demo", "Helper")

    expect([promote(3), promote(4)]).to match([be_done, fail_with(:not_permitted)])
    get pending.fetch("approval_url")
    expect(page_text).to include("Second", "Popular")
    press "Approve"
    expect([promote(2), stored(:rank)]).to match([be_done, [0, 1, 1, 0, nil]])

    expect(queried("Post", :title, q: { status_eq: "public" })).to eq(%w[First])
    expect(call("post_set_status", ids: [2], status: "unlisted")).to be_done
    plan = plan_update("Post", { status: "archived" }, ids: [3, 4])
    expect([apply_plan(plan), stored(:status)]).to match([have_applied(2), ["public", "unlisted", "archived", "archived", ""]])
    expect([take_back(plan), stored(:status)]).to match([have_applied(2), ["public", "unlisted", "draft", "draft", ""]])
    expect(fetch_file(call("export", resource: "Post").fetch("file"))).to include("Fifth")

    app.rails("runner", 'User.first.update!(password: "another")')
    expect(ping_status).to eq(401)
  end
end
