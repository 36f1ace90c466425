# frozen_string_literal: true

RSpec.describe "What effects counts" do
  def running(**mcp, &body)
    probe_action(params: { text: {} }, **mcp) do
      instance_exec(Volunteer.lease_connection, &body)
      head :ok
    end
  end

  def counted(result) = [*result.fetch("effects").values_at("writes", "rows"), calls.last.changed_records]

  describe "a caller's text" do
    ["see solid_cache_entries", "'; UPDATE solid_cache_entries SET value = ''; --", "\\'); /* $a$ \" `",
     "(DELETE FROM teams) x; INSERT INTO teams"].each do |text|
      it "does not hide a write with #{text.inspect}" do
        running { Volunteer.update_all(["status_reason = ?", params[:text]]) }
        outsider
        result = probe(text:)

        expect([result, counted(result), Volunteer.pluck(:status_reason)]).to match([be_done, [1, 2, 2], [text] * 2])
      end

      it "does not make a read a write with #{text.inspect}" do
        running(read_only: true) { |db| db.select_all("WITH named AS (SELECT #{db.quote(params[:text])} AS name) SELECT * FROM named") }

        expect(probe(text:)).to be_done.and include("effects" => include("writes" => 0))
      end
    end

    it "counts for nothing in a comment" do
      running do |db|
        db.execute("/* UPDATE solid_cache_entries SET it's */ UPDATE volunteers SET hours = 2 -- solid_cache_entries")
        db.execute("/* leading */ UPDATE volunteers SET hours = 3 WHERE id < 0")
        db.select_all("WITH one AS (SELECT 1 AS n /* ) DELETE FROM teams */) SELECT * FROM one -- ; DELETE FROM teams")
      end

      expect([counted(probe), runs]).to eq([[1, 1, 1], 2])
    end

    it "counts for nothing in PostgreSQL's other strings", if: ENV["DATABASE_URL"]&.start_with?("postgres") do
      running do |db|
        db.select_all("WITH a AS (SELECT $x$ ') DELETE FROM teams $x$, E'\\') DELETE FROM teams' /* /* */ ) DELETE FROM teams */) " \
                      "SELECT * FROM volunteers FOR UPDATE")
      end

      expect(probe).to be_unconfirmed
    end
  end

  it "leaves out a write to Solid Cache's own table" do
    ActiveRecord::Base.with_connection { |db| db.create_table(:solid_cache_entries) { |table| table.string :value } }
    undo << -> { ActiveRecord::Base.with_connection { |db| db.drop_table(:solid_cache_entries) } }
    entry = stub_const("CacheEntry", Class.new(ApplicationRecord) { self.table_name = "solid_cache_entries" })
    running { entry.insert_all([{ value: "a" }]) && entry.update_all(value: "b") && entry.where(value: "c").delete_all }

    expect([probe, entry.pluck(:value)]).to match([be_unconfirmed, %w[b]])
  end

  describe "rows" do
    before { volunteer && insert_volunteers(199) { {} } }

    it "are those of raw SQL and insert_all" do
      running do |db|
        db.execute("UPDATE volunteers SET hours = 1")
        Skill.insert_all([{ name: "A" }, { name: "B" }])
        db.execute("DELETE FROM teams WHERE id < 0")
      end

      expect(counted(probe)).to eq([2, 202, 202])
    end

    it "are those that a statement returns, whatever the one before it changed" do
      running do |db|
        db.execute("UPDATE volunteers SET hours = 1")
        db.select_all("DELETE FROM teams WHERE id < 0 RETURNING id")
        db.select_all("INSERT INTO skills (name) VALUES ('A'), ('B') RETURNING id")
      end

      expect(counted(probe)).to eq([2, 202, 202])
    end

    it "are not none where MariaDB counts one of several commands" do
      skip "it is MariaDB's way of running them" unless mariadb?
      nothing = "DELETE FROM teams WHERE id < 0"
      running do |db|
        # 0 allows several commands, in both drivers, and 1 forbids them again.
        driver = db.instance_variable_get(:@raw_connection).tap { _1.set_server_option(0) }
        db.execute("#{nothing}; UPDATE volunteers SET hours = 1; #{nothing}")
        driver.set_server_option(1)
      end

      expect([probe, Volunteer.sum(:hours)]).to match([be_done.and(include("effects" => include("writes" => 1))), 200])
    end

    it "count a record once, however often it is saved" do
      running { 3.times { |hours| resource.update!(hours: hours + 1) } }

      expect(counted(probe)).to eq([3, 1, 1])
    end

    context "of a writing WITH", unless: ENV["DATABASE_URL"]&.start_with?("mysql2", "trilogy") do
      def writing_with(where = "TRUE")
        return "WITH few AS (SELECT id FROM volunteers WHERE #{where}) UPDATE volunteers AS v SET hours = 1 WHERE id IN few" if sqlite?

        "WITH moved AS (UPDATE volunteers AS v SET hours = 1 WHERE #{where} RETURNING id) SELECT COUNT(*) FROM moved"
      end

      %i[execute select_value update].each do |how|
        it "count toward the limit, through #{how}" do
          limits.changed_records_per_hour = 200
          statement = writing_with
          running { |db| db.public_send(how, statement) }

          expect([counted(probe), Volunteer.sum(:hours), probe]).to match([[1, 200, 200], 200, fail_with(:rate_limited)])
        end
      end

      it "are none if it matches none, or is rolled back" do
        none = writing_with("id < 0")
        all = writing_with
        running { |db| db.execute(none) && db.transaction { db.execute(all) && raise(ActiveRecord::Rollback) } }

        expect([counted(probe), Volunteer.sum(:hours)]).to eq([[0, 0, 0], 0])
      end

      it "do not commit a transaction that the app began in SQL" do
        statement = writing_with
        running { |db| ["BEGIN", statement, "ROLLBACK"].each { |text| db.execute(text) } }

        expect(probe && Volunteer.sum(:hours)).to eq(0)
      end
    end
  end

  describe "an after_action" do
    before do
      on_volunteers do
        after_action(only: %i[probe update]) { Skill.create!(name: "Noted") && PublishRotaJob.perform_later("a") }
      end
    end

    def include_its_work
      include("writes" => 2, "rows" => 2, "jobs" => %w[PublishRotaJob], "records" => include(include("model" => "Skill")))
    end

    it "counts for an action" do
      counting_action

      expect([probe, calls.sole.changed_records]).to match([include("effects" => include_its_work).and(exclude("note")), 2])
    end

    it "counts for a built-in write" do
      expect([edit(volunteer, hours: 2)["effects"], calls.sole.changed_records]).to match([include_its_work, 2])
    end

    it "counts outside an around_action's transaction" do
      on_volunteers { around_action { |_, body| ActiveRecord::Base.transaction { body.call } } }
      counting_action

      expect(probe["effects"]).to include_its_work
    end

    it "does not hide that the save was rolled back" do
      on_volunteers { around_action(only: :update) { |_, body| Skill.transaction { body.call.then { raise ActiveRecord::Rollback } } } }

      expect(edit(volunteer, hours: 2)).to fail_with(:refused, /rolled/).and include("effects" => include("writes" => 1))
      expect(runs).to eq(0)
    end

    it "is told apart from a body that did nothing" do
      running { nil }

      expect(probe).to include("effects" => include("writes" => 1), "note" => /only once the action itself had ended/)
    end

    it "does not fail a read-only tool" do
      running(read_only: true) { nil }

      expect(probe).to be_done.and include("effects" => include("writes" => 1))
    end

    it "names no record that the caller may not read" do
      counting_action

      expect(probe(token: token_for(admin, resources: %w[Volunteer])).dig("effects", "records").pluck("model")).to eq(%w[Volunteer])
    end
  end

  describe "links" do
    let!(:skills) { %w[Cooking Driving Lifting].map { |name| Skill.create!(name:).id } }

    def replaced = { "skill_ids" => { "added" => skills.last(1), "removed" => match_array(skills.first(2)) } }

    def on_owner(owner, links)
      match([include("model" => owner.class.name, "id" => owner.id, "change" => "updated",
                     "fields" => include("skill_ids"), "links" => match(links))])
    end

    def relinking(&body)
      volunteer.skill_ids = skills.first(2)
      ids = skills
      running { instance_exec(ids, &body) }
    end

    it "of a has_and_belongs_to_many are on their owner, in the result and on the calls page" do
      event = create_event(skill_ids: skills.first(2))
      ids = skills.last(1)
      on_events { member_action(:relink, method: :post, mcp: { description: "Relink" }) { (resource.skill_ids = ids) && head(:ok) } }

      expect(call("event_relink", id: event.id)["effects"]).to include("rows" => 3, "records" => on_owner(event, replaced))
      expect(event.reload.skill_ids).to eq(ids)
      sign_in admin
      expect(get("/admin/mcp") && page_text)
        .to include("Added ##{ids.first} to the skills of Event ##{event.id}", "Removed #").and exclude("HABTM")
    end

    it "of a form are too, whether it updates or creates" do
      event = create_event(skill_ids: skills.first(2))
      updated = edit(event, skill_ids: skills.last(1))
      created = create("Event", attributes: { team_id: kitchen.id, title: "Fair", skill_ids: skills })

      expect(updated.dig("effects", "records")).to on_owner(event, replaced)
      expect(created["effects"]["records"])
        .to include(include("change" => "created", "links" => { "skill_ids" => { "added" => skills, "removed" => [] } }))
      expect([created.dig("effects", "rows"), created.to_s]).to match([be >= 4, exclude("HABTM")])
    end

    it "of a has_many through: are on their owner, without the join rows" do
      relinking { |ids| resource.skill_ids = ids.last(1) }

      expect([probe.dig("effects", "records"), volunteer.reload.skill_ids]).to match([on_owner(volunteer, replaced), skills.last(1)])
    end

    { "destroy" => proc { |ids| resource.skills.destroy(*Skill.find(ids)) },
      "delete" => proc { |ids| resource.skills.delete(*Skill.find(ids)) },
      "clear" => proc { resource.skills.clear } }.each do |how, body|
      it "that #{how} removes are only those that were there" do
        relinking(&body)

        expect(probe.dig("effects", "records"))
          .to on_owner(volunteer, "skill_ids" => { "added" => [], "removed" => match_array(skills.first(2)) })
      end
    end

    it "are left out if they are rolled back or put back" do
      relinking do |ids|
        Skill.transaction { resource.skills.clear && raise(ActiveRecord::Rollback) }
        [ids, ids.first(2)].each { |list| resource.reload.skill_ids = list }
      end

      expect(probe.dig("effects", "records")).to eq([])
    end

    it "name only the records that the caller may read, and no hidden list" do
      relinking { |ids| resource.skill_ids = resource.skill_ids.many? ? ids.last(1) : ids.first(2) }
      narrow = probe(token: token_for(admin, resources: %w[Volunteer]))
      expect(narrow.dig("effects", "records")).to on_owner(volunteer, "skill_ids" => { "added" => [], "removed" => [], "unlisted" => 3 })

      on_volunteers { mcp hide: %i[skills] }
      expect(probe.dig("effects", "records")).to match([include("fields" => []).and(exclude("links"))])
    end
  end
end
