# frozen_string_literal: true

RSpec.describe "The size and cost of a read" do
  def reply_bytes = JSON.parse(response.body).dig("result", "content", 0, "text").bytesize

  def walk(field)
    pages = every_page { |offset| yield(offset).tap { expect(reply_bytes).to be <= limits.result_bytes } }
    expect(pages.map { |page| page.except(field) }).to all(exclude("code")).and start_with(include("next_offset"))
    pages.flat_map { |page| page.fetch(field) }
  end

  # MariaDB stops a recursion at 1,000 rounds.
  def numbers_to(last)
    return "SELECT seq AS n FROM seq_1_to_#{last}" if mariadb?

    "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < #{last}) SELECT n FROM numbers"
  end

  it "takes as many statements for 60 rows as for 3, with or without include" do
    insert_volunteers(60) { |number| { team_id: Team.create!(name: "Team #{number}").id } }
    Volunteer.find_each { |one| one.warnings.create!(reason: "Late", severity: "low", issued_by: admin) }
    Team.find_each { |team| create_shift(team:) }

    [["Volunteer", nil], ["Volunteer", %w[team warnings skills]], ["Team", %w[shifts volunteers]]].each do |resource, include|
      counts = [3, 3, 60].map { |limit| statements_during { expect(query(resource, limit:, include:)["count"]).to eq(limit) }.size }
      expect(counts.last).to eq(counts.second)
    end
  end

  it "loads only one page of 200,000 rows" do
    ActiveRecord::Base.with_connection { |db| db.execute("INSERT INTO skills (name) SELECT n FROM (#{numbers_to(200_000)}) counted") }
    statements = statements_during { expect(query("Skill", offset: 150_000)).to include("count" => 25, "total" => 200_000) }

    expect(statements.sum { |statement| statement[:row_count].to_i }).to be_between(25, 35)
  end

  describe "with 100 rows of 50 KB texts" do
    let(:body) { "é\"" * 17_000 }

    before { Appeal.insert_all!(Array.new(100) { { title: "Give", body: } }) }

    it "cuts each text, gives fewer rows, and says how to go on" do
      first = query("Appeal", limit: 100)

      expect(first).to include("total" => 100, "count" => be < 100, "note" => /next_offset.*show gives/)
      expect(first["truncated"]).to eq(first["records"].map { |record| { "id" => record["id"], "field" => "body" } })
      expect(first["records"].pluck("body")).to all(eq(body.first(1000)))
      expect(walk("records") { |offset| query("Appeal", limit: 100, offset:) }.pluck("id")).to match_array(Appeal.ids)
    end

    it "gives one text whole, up to the result limit" do
      limits.result_bytes = 100_000
      expect(show("Appeal", id: Appeal.first.id)).to include("record" => include("body" => body)).and exclude("truncated")

      limits.result_bytes = 20_000
      expect(show("Appeal", id: Appeal.first.id, text: true)["truncated"].pluck("field")).to contain_exactly("body", "text")
      expect(reply_bytes).to be_between(19_000, 20_000)
    end
  end

  it "lists 200 resources within the limit" do
    register { 200.times { |number| ActiveAdmin.register(Volunteer, as: "Crew#{number}") } }
    limits.result_bytes = 15_000

    expect(walk("resources") { |offset| call("list_resources", { offset: }) }.pluck("name").grep(/Crew/).uniq.size).to eq(200)
  end

  it "lists slow resources a page at a time, in place of a timeout" do
    names = call("list_resources")["resources"].pluck("name")
    limits.read_seconds = 100
    clock = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    allow(internal(:Deadline)).to receive(:now) { clock }
    on_every_controller { clock += 4 }

    expect(walk("resources") { |offset| call("list_resources", { offset: }) }.pluck("name")).to eq(names)
  end

  describe "read_seconds" do
    # SQLite's statement cannot be cancelled, so it must end by itself.
    let(:endless) { "(SELECT SUM(n) FROM (#{numbers_to(sqlite? ? 10**7 : 10**12)}) counted) > 0" }

    def running_statements
      return sql("SELECT info FROM information_schema.processlist").flatten if mariadb?

      postgresql? ? sql("SELECT query FROM pg_stat_activity WHERE state = 'active'").flatten : []
    end

    before do
      query("Skill")
      limits.read_seconds = 0.5
    end

    it "keeps to a lower limit of the app's own on MariaDB", if: ENV["DATABASE_URL"]&.start_with?("mysql2", "trilogy") do
      sql("SET max_statement_time = 0.25")
      seen = internal(:Deadline).enforce { sql("/* note */ (SELECT @@max_statement_time)") }
      sql("SET max_statement_time = 0")

      expect([seen, internal(:Deadline).enforce { sql("/* note */ (SELECT @@max_statement_time)") }]).to eq([[[0.25]], [[0.5]]])
    end

    it "ends a slow statement, and leaves the connection usable" do
      condition = endless
      register_on(Skill) { controller { define_method(:scoped_collection) { Skill.where(condition) } } }
      Skill.create!(name: "Driving")

      expect(query("Skill")).to fail_with(:timeout)
      limits.read_seconds = nil
      expect(query("Team")).to include("total" => 0)
      Timeout.timeout(30) { sleep 0.05 while running_statements.any?(/counted/) }
    end

    it "ends slow code that rescues errors, in a read or a read-only action" do
      on_volunteers { before_action { loop { suppress(StandardError) { sleep 0.05 } } } }

      expect([query("Volunteer"), call("volunteer_warning_history", { id: volunteer.id })]).to all(fail_with(:timeout))
    end

    it "does not end a writing action" do
      probe_action { sleep(0.6) && resource.update!(flagged: true) && head(:ok) }

      expect(call("volunteer_probe", { id: volunteer.id })).to be_done
    end
  end
end
