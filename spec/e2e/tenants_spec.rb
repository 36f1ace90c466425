# frozen_string_literal: true

require_relative "new_app"

# Its models raise when no tenant is set. North has the id 1, and South 2.
RSpec.describe "An app with a tenant per host, set up as docs/hosts.md says", :process do
  attr_reader :default_token, :south_token

  def app = @shop

  before(:context) do
    @shop = NewApp.new("tenants_app", gems: %w[devise])
    app.follow("What the app has")
    app.rails("generate", "activeadmin_mcp:install", "--oauth")
    app.follow("What the gem needs")
    @default_token, @south_token = app.rails("db:migrate", "db:seed").scan(/aamcp_\h+/)
    @controller = app.read("app/controllers/application_controller.rb")
    app.start
  end

  after(:context) { app.remove }

  before do
    host! "north.localhost"
    %w[projects tasks].each { |table| app.sql("DELETE FROM #{table}") }
    app.sql("INSERT INTO projects (id, tenant_id, name) VALUES (1, 1, 'North hall'), (2, 2, 'South hall')")
    # The last two point across tenants, as rows do after a bug.
    app.sql("INSERT INTO tasks (id, tenant_id, project_id, name) " \
            "VALUES (1, 1, 1, 'North roof'), (2, 2, 2, 'South roof'), (3, 2, 1, 'South stray'), (4, 1, 2, 'North stray')")
  end

  def issuer = "http://north.localhost/mcp"

  def rows(tenant) = %w[projects tasks].map { |table| app.sql("SELECT * FROM #{table} WHERE tenant_id = #{tenant}") }

  shared_examples "tenancy" do
    it "lists and reads the host's own rows" do
      expect(properties("project_close").dig("like", "examples")).to eq(["North hall"])
      expect(call("list_resources")["resources"].pluck("name")).to eq(%w[Project Task])
      expect(describe_resource("Task")).to include("filters")
      expect(query("Project", include: %w[tasks])).to include("total" => 1, "records" => [include("tasks" => [include("id" => 1)])])
      expect(queried("Task", :project, include: %w[project], order: "id_asc")).to match([include("id" => 1), nil])
      expect(%w[North South].map { |name| queried("Task", q: { project_name_cont: name }) }).to eq([[1], []])
      expect(%w[North South].map { |name| queried("Project", q: { tasks_name_cont: name }) }).to eq([[1], []])
      expect(aggregate("Task", group_by: %w[tenant_id])["groups"]).to eq([{ "tenant_id" => 1, "count" => 2 }])
      expect(describe_form("Task").to_json).to include("North hall").and exclude("South")
      expect(show("Project", id: 1, text: true)["text"]).to include("North hall")
      expect([show("Project", id: 2), show("Task", id: 3), query("Task", parent_id: 2)]).to all(fail_with(:not_found))

      host! "south.localhost"
      expect(queried("Project", :name, token: south_token)).to eq(["South hall"])
    end

    it "writes the host's own rows" do
      expect do
        expect(call("project_close", id: 1)).to be_done.and include("effects" => include("records" => [include("id" => 1)]))
        expect(call("project_close_all", ids: [1])).to be_done
        expect(update("Project", id: 1, attributes: { name: "Draft" }, dry_run: true)).to include("dry_run" => true)
        expect(update("Project", id: 1, attributes: { name: "Barn" })).to include("record" => include("name" => "Barn"))
        once = { attributes: { name: "Door", project_id: 1 }, idempotency_key: SecureRandom.hex }
        expect(Array.new(2) { create("Task", **once) }).to match([include("created"), include("replayed" => true)])
      end.not_to(change { rows(2) })

      expect(rows(1)).to match([[[1, 1, "Barn", 1]], include([anything, 1, 1, "Door"]).and(have_attributes(size: 3))])
    end

    it "writes no other tenant's" do
      expect do
        expect([call("project_close", id: 2), call("project_close_all", ids: [1, 2]), destroy("Project", id: 2),
                update("Project", id: 2, attributes: { name: "Barn" })]).to all(fail_with(:not_found))
        expect([{ project_id: 2 }, { tenant_id: 2 }].map { |attributes| update("Task", id: 1, attributes:) })
          .to all(fail_with(:invalid_arguments))
      end.not_to(change { [rows(1), rows(2)] })
    end

    it "takes no token of another tenant's user, and none at an unknown host" do
      expect do
        expect(ping_status(token: south_token)).to eq(401)
        expect(call("project_close", { id: 1 }, token: south_token)).to include("message" => /valid token/)
        host! "west.localhost"
        expect([query("Project"), call("project_close", id: 1)]).to all(include("message" => /valid token/))
      end.not_to(change { rows(1) })
    end
  end

  context "when around_call alone sets the tenant" do
    before(:context) { app.edit("app/controllers/application_controller.rb", /^ *prepend_before_action.*\n/, "") }

    after(:context) { app.write("app/controllers/application_controller.rb", @controller) }

    include_examples "tenancy"
  end

  context "when the controllers set it too" do
    include_examples "tenancy"

    it "has the MCP page, OAuth and approvals at the tenant's host" do
      submit "/admin_users/sign_in", admin_user: { email: "admin@example.com", password: "password" }
      token = connect.fetch("access_token")

      get destroy("Project", id: 1, token:).fetch("approval_url")
      expect(page_text).to include("North hall")
      press "Approve"
      expect(destroy("Project", id: 1, token:)).to include("id" => 1)
      expect(app.sql("SELECT name FROM projects")).to eq([["South hall"]])
    end
  end
end
