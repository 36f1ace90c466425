# frozen_string_literal: true

RSpec.describe "Looking" do
  let(:read_token) { token_for(admin, scopes: %w[read]) }

  def sent = [Skill.count, enqueued_jobs.size, ActionMailer::Base.deliveries.size]

  def act_on_every_page
    someone = volunteer
    on_every_controller do
      Skill.create!(name: "#{controller_name}##{action_name}")
      PublishRotaJob.perform_later("now")
      VolunteerMailer.notice(someone, "Seen").deliver_now
    end
  end

  it "keeps and sends nothing in a listing, list_resources or describe_resource" do
    act_on_every_page
    results = [tools(token: read_token), call("list_resources", {}, token: read_token), describe_resource("Volunteer", token: read_token)]

    expect([results, sent, calls.count]).to match([all(be_present.and(exclude("code"))), [0, 0, 0], 0])
  end

  { query: "index", aggregate: "index", show: "show", describe_form: "edit" }.each do |tool, page|
    it "is one view of the #{page} page in #{tool}, with an audit row for what the app did" do
      act_on_every_page
      arguments = { query: { include: %w[team warnings] }, aggregate: {} }.fetch(tool) { { id: volunteer.id } }

      expect(call(tool, { resource: "Volunteer", **arguments }, token: read_token)).to exclude("code")
      expect([sent, Skill.pluck(:name)]).to eq([[1, 1, 1], ["volunteers##{page}"]])
      expect(calls.sole).to have_attributes(tool: tool.to_s, outcome: "ok", effects: include("writes" => 1, "mails" => 1))
    end
  end

  it "has no audit row where the app did nothing" do
    expect([query("Volunteer"), show("Volunteer", id: volunteer.id), calls.count]).to match([include("records"), include("record"), 0])
  end

  it "keeps what an overridden show does, so a first view is mailed once" do
    on_volunteers do
      controller do
        define_method(:show) do
          VolunteerMailer.notice(resource, "Seen").deliver_now if !resource.flagged && resource.update!(flagged: true)
          super()
        end
      end
    end
    2.times { show("Volunteer", id: volunteer.id) }

    expect([volunteer.reload.flagged, ActionMailer::Base.deliveries.size, calls.count]).to eq([true, 1, 1])
  end

  it "runs an after_action of the page that it stands for" do
    on_volunteers { after_action { Skill.create!(name: action_name) } }
    query("Volunteer")

    expect(Skill.pluck(:name)).to eq(%w[index])
  end

  it "holds back a probe's rows in a second database" do
    base = stub_const("Archive", Class.new(ActiveRecord::Base) { self.abstract_class = true })
    base.establish_connection(adapter: "sqlite3", database: Rails.root.join("tmp/archive#{Process.pid}.sqlite3").to_s)
    undo << -> { File.delete(base.remove_connection.database) }
    base.with_connection { |connection| connection.create_table(:entries) }
    stub_const("Entry", Class.new(base))
    on_every_controller { Entry.create! }

    expect([describe_resource("Skill"), Entry.count, query("Skill"), Entry.count]).to match([include("filters"), 0, include("total"), 1])
  end

  it "takes no write lock on SQLite" do
    skip "only SQLite has one" unless sqlite?
    [volunteer, ping_status]
    other = SQLite3::Database.new(ActiveRecord::Base.lease_connection.raw_connection.filename)
    other.execute("BEGIN IMMEDIATE")

    expect([tools, call("list_resources"), query("Volunteer", include: %w[team])]).to all(be_present.and(exclude("code")))
  ensure
    other&.close
  end

  describe "through a read_only action" do
    def run(&)
      volunteer
      probe_action(read_only: true, &)
      leaving_the_database_as_it_is { probe(token: read_token) }.tap do
        expect([sent, reported_errors]).to match([[0, 0, 0], all(be_a(ActiveRecord::ReadOnlyError))])
      end
    end

    def be_stopped = fail_with(:failed, /read-only.*None of that was kept/)

    it("may read") { expect(run { render json: Volunteer.transaction { Volunteer.count } }).to include("data" => 1) }

    it("sends no mail") { expect(run { VolunteerMailer.notice(resource, "Hi").deliver_now && head(:ok) }).to be_stopped }

    it("enqueues no job") { expect(run { PublishRotaJob.perform_later("now") && head(:ok) }).to be_stopped }

    it "fails though the body rescues the refusal" do
      expect(run { suppress(StandardError) { resource.update_columns(hours: 9) } || head(:ok) }).to be_stopped
    end

    it "keeps no write that a WITH holds" do
      skip "MariaDB has no such statement" if mariadb?
      write = "UPDATE volunteers SET hours = 9"
      with = postgresql? ? "WITH a AS (#{write} RETURNING id) SELECT * FROM a" : "WITH a AS (SELECT 9) #{write}"

      expect(run { render json: Volunteer.lease_connection.select_rows(with) }).to be_stopped
    end

    it "keeps no write that a function makes from a SELECT" do
      skip "this function is PostgreSQL's" unless postgresql?
      sql("CREATE OR REPLACE FUNCTION add_hour() RETURNS integer AS 'UPDATE volunteers SET hours = 9 RETURNING 1' LANGUAGE sql")
      undo << -> { sql("DROP FUNCTION add_hour") }

      expect(run { render json: Volunteer.lease_connection.select_rows("SELECT add_hour()") }).to be_stopped
    end

    it "leaves the next call free to write" do
      run { resource.update!(hours: 9) }

      expect([edit(volunteer, hours: 3), runs]).to match([include("updated" => %w[hours]), 3])
    end
  end

  it "runs an overridden show to its end, past its render" do
    on_volunteers { controller { define_method(:show) { super().tap { Skill.create!(name: "Seen") } } } }

    expect([show("Volunteer", id: volunteer.id), Skill.pluck(:name)]).to match([include("record"), %w[Seen]])
  end

  { 200 => "record", 403 => "code" }.each do |status, key|
    it "gives a #{key} where an overridden show renders with status #{status}" do
      on_volunteers { controller { define_method(:show) { render :show, status: } } }

      expect(show("Volunteer", id: volunteer.id)).to include(key)
    end
  end

  it "keeps no write that a read_only action hands to the driver itself" do
    run = { sqlite3: :execute, postgresql: :exec }.fetch(ActiveRecord::Base.connection_db_config.adapter.to_sym, :query)
    probe_action(read_only: true) { Volunteer.lease_connection.raw_connection.send(run, "UPDATE volunteers SET hours = 9") && head(:ok) }

    expect([probe, runs, reported_errors]).to match([fail_with(:failed), 0, be_present])
  end
end
