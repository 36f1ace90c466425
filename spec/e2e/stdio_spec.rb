# frozen_string_literal: true

require "open3"
require "tmpdir"

# A copy of the dummy app in development, which prints wherever an app can.
RSpec.describe "activeadmin_mcp:stdio", :process do
  before(:context) do
    @root = Pathname(Dir.mktmpdir)
    FileUtils.cp_r(%w[app bin config db Rakefile].map { |path| Rails.root.join(path) }, @root)
    append "config/boot.rb", 'puts "noise from boot"'
    append "config/application.rb", 'system "echo noise from the application"'
    append "config/initializers/noise.rb", <<~RUBY
      ActionController::Base.logger = Logger.new(STDOUT)
      ActiveadminMcp.config.limits.request_bytes = 2000
      at_exit { puts "noise at exit" }
    RUBY
    append "app/admin/zz_noise.rb", <<~RUBY
      ActiveAdmin.register Volunteer do
        collection_action :shout, method: :post, mcp: { description: "Shout", params: { word: {} } } do
          STDOUT.puts "noise from an action"
          system "cat; echo noise from a child"
          render json: { word: params[:word], earlier: Thread.current[:word] }
          Thread.current[:word] = params[:word]
        end
      end
    RUBY
    @env = { "RAILS_ENV" => "development", "DATABASE_URL" => "sqlite3:#{@root}/app.sqlite3", "LC_ALL" => "C" }
    output, status = Open3.capture2e(*command("db:migrate", "db:seed"), chdir: @root)
    raise output unless status.success?
  end

  after(:context) { @root.rmtree }

  def append(path, text) = @root.join(path).write("#{text}\n", mode: "a")

  def command(*arguments) = [@env, "timeout", "120", RbConfig.ruby, "bin/rails", *arguments]

  def stored(statement) = SQLite3::Database.new("#{@root}/app.sqlite3") { |database| return database.execute(statement) }

  def tool_call(name, id: 1, **arguments) = JSON.generate(message("tools/call", { name:, arguments: }, id:))

  def sized(bytes) = JSON.generate(message("ping", id: bytes)).ljust(bytes)

  it "prints nothing but replies, whatever the app prints and the client sends" do
    meta = { "io.modelcontextprotocol/protocolVersion" => Client::MODERN, "io.modelcontextprotocol/clientCapabilities" => {} }
    lines = ["\uFEFF#{JSON.generate(message("initialize", { protocolVersion: "2025-11-25" }))}\r", "", " \t\r",
             '{"jsonrpc":"2.0","method":"notifications/initialized"}', "{broken", "\xFF", "#{sized(2000)}\r", sized(2001), "x" * 100_000,
             tool_call("volunteer_shout", id: 2, word: "Über\nall"), tool_call("volunteer_shout", id: 3, word: "again"),
             JSON.generate(message("tools/call", { name: "query", arguments: { resource: "Skill" }, _meta: meta }, id: 4))]
    output, errors, status = Open3.capture3(*command("activeadmin_mcp:stdio", "AS= Admin@Example.com "),
                                            chdir: @root, stdin_data: lines.join("\n"))
    replies = output.lines.map { |line| JSON.parse(line) }

    expect(replies.map { |reply| [reply["id"], reply.dig("error", "code")] }).to eq(
      [[1, nil], [nil, -32_700], [nil, -32_700], [2000, nil], [2001, -32_600], [nil, -32_600], [2, nil], [3, nil], [4, nil]]
    )
    expect(replies.last(3).pluck("result")).to match(
      [*%W[Über\nall again].map { |word| include("structuredContent" => include("data" => { "word" => word, "earlier" => nil })) },
       include("resultType" => "complete", "isError" => false)]
    )
    expect(errors).to include("from boot", "from the application", "Processing by", "from an action", "from a child", "at exit")
    expect([status, stored("SELECT user_id, tool, outcome FROM mcp_calls")]).to match([be_success, [[1, "volunteer_shout", "ok"]] * 2])
  end

  it "keeps to SCOPES=, follows edits, outlives a broken one, and stops for a locked user" do
    Open3.popen2(*command("activeadmin_mcp:stdio", "AS=2", "SCOPES=read"), chdir: @root, err: File::NULL) do |input, output, _|
      ask = ->(line) { JSON.parse(input.puts(line) || output.readline) }
      listed = -> { ask.call(JSON.generate(message("tools/list"))).then { _1.dig("result", "tools")&.pluck("name") || _1 } }
      edit = ->(text) { @root.join("app/admin/zz_report.rb").write(text) }
      expect(listed.call).to include("query").and exclude("volunteer_flag", "shift_report")

      edit.call("ActiveAdmin.register Shift do")
      expect(listed.call).to include("id" => 1, "error" => include("code" => -32_603))
      edit.call('ActiveAdmin.register(Shift) { collection_action(:report, mcp: { description: "x", read_only: true }) {} }')
      expect(listed.call).to include("shift_report")

      stored("UPDATE admin_users SET locked_at = datetime('now') WHERE id = 2")
      expect(listed.call).to include("id" => 1, "error" => include("message" => /locked/))
      stored("UPDATE admin_users SET locked_at = NULL")
      expect(listed.call).to include("query")
    end
  end

  it "keeps another task's output clean too" do
    output, = Open3.capture3(*command("activeadmin_mcp:tools", "FORMAT=json", "AS=1"), chdir: @root)

    expect(JSON.parse(output)["tools"].pluck("name")).to include("volunteer_shout")
  end
end
