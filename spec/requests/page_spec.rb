# frozen_string_literal: true

RSpec.describe "The MCP page" do
  def tokens = ActiveadminMcp::ApiToken.order(:id)

  def open_page(user = nil, path = "/admin/mcp")
    sign_in user if user
    get path
    page_text
  end

  def create_token(**fields) = open_page && press("Create token", token: { name: "Laptop", access: "read", lifetime: "30", **fields })

  def configuration = JSON.parse(html.at_css("#configuration").text).dig("mcpServers", "admin")

  it "is in the menu of every user of the admin, whatever the adapter says, and of nobody else" do
    expect(get("/admin/mcp") && response).to redirect_to("/admin/login")
    open_page(departed)
    expect(response.status).to eq(403)

    reset!
    change_namespace(authorization_adapter: adapter { |*| false })
    expect(open_page(viewer)).to include("You have no tokens", "Nothing is waiting", "No agent has changed anything")
    expect(html.css("a[href='/admin/mcp']").map { |link| link.text.strip }).to include("MCP")
  end

  it "opens under Pundit, which has no policy for it" do
    expect(open_page(viewer, "/recruiting/mcp")).to include("Connect an agent")
  end

  it "says how to connect, wherever the engine is mounted" do
    configure(auth_header_name: "X-Agent")
    open_page(admin)
    expect(configuration).to eq("type" => "http", "url" => "http://www.example.com/mcp", "headers" => { "X-Agent" => "Bearer YOUR_TOKEN" })

    AdminChanges.changed = true
    Rails.application.routes.draw do
      mount ActiveadminMcp::Engine => "/api/agents"
      devise_for :admin_users, ActiveAdmin::Devise.config
      ActiveAdmin.routes(self)
    end
    expect(open_page && configuration["url"]).to eq("http://www.example.com/api/agents")
  end

  it "gives the URL under a sub-URI, and names a segment that it cannot fill" do
    sign_in admin
    get "/admin/mcp", env: { "SCRIPT_NAME" => "/app" }
    expect(configuration["url"]).to eq("http://www.example.com/app/mcp")

    reset!
    AdminChanges.changed = true
    Rails.application.routes.draw do
      mount ActiveadminMcp::Engine => "/accounts/:account/mcp"
      devise_for :admin_users, ActiveAdmin::Devise.config
      ActiveAdmin.routes(self)
    end
    expect(open_page(admin) && configuration["url"]).to eq("http://www.example.com/accounts/:account/mcp")
  end

  it "goes under config.menu_parent, and takes the app's own words" do
    configure(menu_parent: "Settings")
    register { nil }
    I18n.backend.store_translations(:en, activeadmin_mcp: { tokens: { empty: "None yet, sorry" } })
    undo << -> { I18n.reload! }

    expect(open_page(admin)).to include("None yet, sorry", "Nothing is waiting")
    expect(html.at_css("li a[href='/admin/mcp']").ancestors("li").last.text).to include("Settings")
  end

  it "leaves an app's own page of that name alone" do
    register { nil }
    allow(ActiveAdmin.application).to receive(:load).and_wrap_original do |original, file|
      original.call(file).tap { ActiveAdmin.register_page("MCP") { content { "The app's own" } } if file.end_with?("teams.rb") }
    end
    AdminChanges.reload

    expect([open_page(admin), open_page(nil, "/admin/mcp_access")]).to match([/The app's own/, /Connect an agent/])
  end

  describe "tokens" do
    before { sign_in coordinator }

    it "are created as chosen, shown once, and never put in the session" do
      create_token(name: " Rota ", access: "write", resources: ["", "Volunteer", "Shift"])
      raw = html.at_css("#token").text.strip

      expect(tokens.sole).to have_attributes(user: coordinator, name: "Rota", scopes: %w[read write], resources: %w[Volunteer Shift],
                                             expires_at: be_within(60).of(30.days.from_now))
      expect([configuration["headers"].values, response.headers["Cache-Control"]]).to eq([["Bearer #{raw}"], "no-store"])
      expect(session.to_hash.to_s).to exclude(raw)
      expect(call("volunteer_flag", { id: volunteer.id }, token: raw)).to be_done
      expect(open_page).to include("Rota #{tokens.sole.prefix}… Access Read and write Resources Volunteers, Shifts",
                                   "Created less than a minute ago Last used less than a minute ago").and exclude(raw)
      expect(tokens.sole.prefix).to eq(raw.first(12))
    end

    it "are made once from one form, however often it is sent" do
      open_page
      fields = { authenticity_token: html.at_css("#new_token_form [name=authenticity_token]")["value"],
                 token: { name: "Laptop", nonce: html.at_css("#token_nonce")["value"] } }
      2.times { post "/admin/mcp/create_token", params: fields }
      expect([tokens.count, follow_redirect! && page_text]).to match([1, /no second token was made/])

      create_token(nonce: html.at_css("#token_nonce")["value"])
      expect(tokens.count).to eq(2)
    end

    it "reach everything and never expire, if so chosen" do
      create_token(lifetime: "never")

      expect(tokens.sole).to have_attributes(scopes: %w[read], resources: nil, expires_at: nil)
    end

    it "offer only the resources that the user knows of" do
      register_on(Skill) { mcp false }
      open_page

      expect(html.css("input[type=checkbox]").pluck("value")).to include("Volunteer", "Dashboard").and exclude("Skill", "MCP", "Comment")
    end

    it "are not made from a bad choice, and the form keeps the rest" do
      [{ name: " " }, { name: "a\0b" }, { name: "x" * 101 }, { access: "root" }, { lifetime: "-1" }, { lifetime: "" },
       { resources: %w[Nothing] }, { resources: { a: 1 } }, { access: %w[write] }].each do |fields|
        create_token(**fields)
        expect([fields, response.status, tokens.count]).to eq([fields, 422, 0])
      end

      create_token(name: "", resources: %w[Volunteer])
      expect([page_text, html.css("input[type=checkbox][checked]").pluck("value")]).to match([/can't be blank/, %w[Volunteer]])
      expect(shown).to start_with("New token")
      press("Create token", token: "x")
      expect([response.status, tokens.count]).to eq([422, 0])
    end

    it "are revoked by their own user only" do
      own = token_for(coordinator)
      others = token_for(admin, name: "Not mine")
      expect(open_page).to exclude("Not mine")
      press("Revoke", id: token_record(others).id)
      expect([response.status, rpc("ping", token: others)]).to match([404, include("result")])

      open_page && press("Revoke")
      expect([page_text, rpc("ping", token: own) && response.status]).to match([/was revoked.*You have no tokens/, 401])
    end

    it "stay listed once revoked, with the way to their calls" do
      call("volunteer_flag", { id: volunteer.id }, token: token_for(coordinator, name: "Rota"))
      open_page && press("Revoke")
      expect([shown, buttons]).to match([/Revoked tokens and apps Rota .* Revoked less than a minute ago/, exclude("Revoke")])

      expect(follow("Activity") && shown).to include("Rota ran “Flag a volunteer for follow-up” on Volunteer 1.")
    end

    it "are neither made nor revoked by a forged request, even where the app skips that check" do
      allow(ApplicationController).to receive(:forgery_protection_strategy)
        .and_return(ActionController::RequestForgeryProtection::ProtectionMethods::NullSession)
      id = token_record(token_for(coordinator)).id

      %w[create_token revoke_token reject].each do |action|
        expect(%i[post get].map { |verb| send(verb, "/admin/mcp/#{action}", params: { id:, token: { name: "Forged" } }) }).to eq([422, 404])
      end
      expect(tokens.sole).to be_active
    end

    it "are not offered under an app's own authentication" do
      configure(authentication_method: ->(_request) {})

      expect([open_page, configuration]).to match([exclude("Create token"), exclude("headers")])
    end
  end

  describe "calls" do
    it "are the user's own, with outcomes and effects" do
      call("volunteer_suspend", ids: [volunteer.id], reason: "Strike", notify: true)
      call("volunteer_flag", id: 0)
      call("donation_refund", id: create_donation(status: :paid).id, reason: "Asked", dry_run: true)
      call("donation_refund", id: Donation.sole.id, reason: "Asked")
      call("volunteer_create_warning", { id: volunteer.id, reason: "Theirs" }, as: coordinator)
      ActiveadminMcp::Call.create!(user: admin, tool: "died", arguments: "{}")

      expect(open_page(admin)).to include(
        "Reason Strike", "1 email", "Status Active → Suspended Status reason (empty) → Strike", "Not found", "Preview",
        "Queues the job “Send Refund”", "Approval required", "Not finished", "Refund a donation 10.00 from Anonymous", "Review"
      ).and exclude("Theirs")
    end

    it "are paged, newest first, with no query for each row" do
      60.times { |number| ActiveadminMcp::Call.create!(user: admin, token: token_record, tool: "tool_#{number}", arguments: "{}") }
      listed = ->(page) { open_page(nil, "/admin/mcp?page=#{page}").scan(/tool_(\d+)/).flatten.map(&:to_i) }
      sign_in admin

      expect([1, 2, 3, 4].flat_map(&listed)).to eq(59.downto(0).to_a)
      expect(["0", "x", "9" * 30].map { |page| listed.call(page).first }).to eq([59, 59, nil])
      expect(statements_during { listed.call(3) }.size).to eq(statements_during { listed.call(2) }.size).and be < 15
      expect(html.css(".mcp-paging a").map(&:text)).to eq(%w[Newer Older])
    end

    it "show markup as text" do
      markup = %(</textarea><img src=x onerror="alert(1)">)
      volunteer.update!(name: markup)
      counting_action(confirm: true)
      probe(note: markup, token: token_for(admin, name: markup, resources: [markup, "Volunteer"]))
      probe(markup.to_sym => 1)

      expect(open_page(admin).scan(markup).size).to eq(10)
      expect(html.css(".mcp-page img")).to be_empty
    end

    it "give way to a note on what to run, before the migration" do
      sign_in admin

      expect(without_table("mcp_calls") { open_page }).to include("bin/rails db:migrate", "New token")
    end
  end

  it "has no connected app or approval of another user's" do
    counting_action(confirm: true)
    sign_in admin
    probe(token: connect["access_token"])
    expect(open_page).to include("Helper", "Review")

    reset!
    expect(open_page(coordinator)).to include("No app is connected", "Nothing is waiting").and exclude("Helper")
  end
end
