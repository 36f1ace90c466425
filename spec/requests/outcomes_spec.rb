# frozen_string_literal: true

RSpec.describe "Outcomes and effects" do
  def run(options = {}, **mcp, &body)
    probe_action(**mcp) do
      instance_exec(&body)
      head :ok unless performed?
    end
    call("volunteer_probe", { id: volunteer.id }, options)
  end

  let(:nothing) { { "writes" => 0, "rows" => 0, "records" => [], "jobs" => [], "mails" => 0 } }

  describe "an exception" do
    it "after a write is failed, with the effects and without its text" do
      result = run { resource.update!(hours: 4) && raise("SELECT * FROM private") }

      expect(result).to fail_with(:failed).and include("flash" => {}, "effects" => include("writes" => 1))
      expect(result.dig("effects", "records")).to match([include("id" => volunteer.id, "fields" => include("hours"))])
      expect(response.body).not_to include("SELECT")
      expect([volunteer.reload.hours, reported_errors.map(&:message)]).to eq([4, ["SELECT * FROM private"]])
    end

    it "is failed even when rescue_from makes it look like success" do
      on_volunteers { controller { rescue_from(StandardError) { |error| render json: { ok: error.message } } } }

      expect(run { raise "private" }).to fail_with(:failed)
      expect([response.body, reported_errors.size]).to match([exclude("private"), 1])
    end

    it "is failed even when an around_action swallows it" do
      on_volunteers { around_action { |_, action| suppress(StandardError) { action.call } } }

      expect(run { raise "swallowed" }).to fail_with(:failed)
      expect(reported_errors.size).to eq(1)
    end

    it "that is no StandardError is failed too" do
      expect(run { raise NotImplementedError }).to fail_with(:failed)
      expect(reported_errors).to match([NotImplementedError])
    end

    {
      not_authorized: proc { raise(ActiveAdmin::AccessDenied.new(nil, :publish)) },
      not_found: proc { Team.find(0) },
      validation_failed: proc { resource.update!(name: "") },
      conflict: proc { Team.create!(name: "Kitchen") },
      refused: proc { raise ActiveRecord::RecordNotDestroyed.new("no", resource) }
    }.each do |code, body|
      it "can mean #{code}" do
        expect(run(&body)).to fail_with(code).and include("effects" => nothing)
      end
    end

    it "from a validation has the model's messages" do
      expect(run { resource.update!(name: "", hours: -1) }["details"]).to match(["Name can't be blank", /Hours must/])
    end
  end

  it "are refused for a 4xx, with the response" do
    expect(run { render json: { why: "closed" }, status: 409 }).to fail_with(:refused).and include("data" => { "why" => "closed" })
  end

  it "are failed for a 5xx" do
    expect(run { head 502 }).to fail_with(:failed, /502/)
  end

  it "are done whatever the flash says, and return every key of it" do
    result = run { resource.update!(hours: 1) && redirect_to("/admin", alert: "Oh", flash: { custom: ["<i>a</i>".html_safe] }) }

    expect(result).to be_done.and include("flash" => { "alert" => "Oh", "custom" => ["a"] })
  end

  it "survive bytes that are not text" do
    expect(run { resource.update!(hours: 1) && flash[:notice] = "caf\xE9" }).to be_done.and include("flash" => { "notice" => "caf\uFFFD" })
  end

  describe "writes" do
    it "count bulk and raw SQL" do
      # MariaDB has no WITH before an UPDATE.
      raw = mariadb? ? "UPDATE volunteers SET hours = 3" : "WITH one AS (SELECT 3 AS n) UPDATE volunteers SET hours = (SELECT n FROM one)"
      result = run do
        Volunteer.update_all(hours: 2)
        Volunteer.with_connection { _1.execute(raw) }
      end

      expect(result).to be_done.and include("effects" => include("writes" => 2, "records" => [include("changes" => { "hours" => [0, 3] })]))
    end

    it "do not count statements that changed nothing" do
      result = run { Volunteer.suspended.update_all(hours: 2) && Volunteer.suspended.delete_all && resource.save! }

      expect(result).to be_unconfirmed.and include("effects" => nothing)
    end

    it "do not count what was rolled back" do
      result = run do
        Volunteer.transaction do
          resource.update!(hours: 1)
          Volunteer.transaction(requires_new: true) { Team.create!(name: "Garden") }
          raise ActiveRecord::Rollback
        end
      end

      expect(result).to be_unconfirmed.and include("effects" => nothing)
    end

    it "count what outlives an inner rollback" do
      result = run do
        Volunteer.transaction do
          resource.update!(hours: 1)
          Volunteer.transaction(requires_new: true) { Team.create!(name: "Garden") && raise(ActiveRecord::Rollback) }
        end
      end

      expect(result["effects"]).to include("writes" => 1, "records" => [include("model" => "Volunteer")])
    end

    it "do not count what another thread does meanwhile" do
      result = run { Thread.new { Volunteer.with_connection { Team.create!(name: "Garden") } }.join }

      expect([result["effects"], Team.pluck(:name)]).to match([nothing, include("Garden")])
    end

    it "are not wrapped in a transaction" do
      expect(run { render json: [Volunteer.current_transaction.open?] }["data"]).to eq([false])
    end
  end

  describe "records" do
    def models(result) = result.dig("effects", "records").pluck("model")

    it "are merged by record, and stop at 50" do
      result = run { 60.times { |number| Team.create!(name: "Team #{number}").update!(recruiting: true) } }

      expect(result.dig("effects", "writes")).to eq(120)
      expect(result.dig("effects", "records")).to match([include("change" => "created", "fields" => include("name", "recruiting"))] * 50)
    end

    it "leave out those that the caller may not read" do
      others = [outsider, create_shift, admin.reminders.create!(body: "x"), coordinator.reminders.create!(body: "y")]
      change_namespace(authorization_adapter: Class.new(ActiveAdmin::CanCanAdapter) do
        def authorized?(action, subject = nil) = action == :probe || super
      end)
      result = run({ as: coordinator }) { others.each { |record| record.update!(created_at: 1.day.ago) } }

      expect(result.dig("effects", "writes")).to eq(4)
      expect(result.dig("effects", "records").pluck("model", "id")).to eq([["Shift", others[1].id], ["Reminder", others[3].id]])
    end

    it "leave out those outside the token's resources or under mcp false" do
      arguments = { id: volunteer.id, reason: "Late" }

      expect(models(call("volunteer_create_warning", arguments, token: token_for(admin, resources: %w[Volunteer])))).to eq([])
      register_on(VolunteerWarning) { mcp false }
      expect(models(call("volunteer_create_warning", arguments.merge(reason: "Later")))).to eq([])
    end

    it "include an unregistered model only under a parent that can be read" do
      stub_const("Note", Class.new(ApplicationRecord) { self.table_name = "shifts" }).belongs_to :team
      result = run do
        Note.create!(team: resource.team, title: "x", starts_at: Time.now)
        WarningCategory.create!(name: "x")
        ActiveadminMcp::ApiToken.create!(user: current_admin_user)
      end

      expect(models(result)).to eq(%w[Note])
    end

    it "name only the fields in only:" do
      on_volunteers { mcp only: %i[name hours] }

      expect(run { resource.update!(hours: 1, flagged: true) }.dig("effects", "records", 0, "fields")).to eq(%w[hours])
    end
  end

  describe "jobs and mail" do
    it "confirm a page action" do
      expect(call("dashboard_publish_rota", week: "2030-01-07")).to be_done.and include("effects" => include("jobs" => %w[PublishRotaJob]))
      expect(enqueued_jobs).to match([include(job: PublishRotaJob, args: ["2030-01-07"])])
    end

    it "are seen however they are sent" do
      result = run do
        ActiveJob.perform_all_later([PublishRotaJob.new("a")])
        %i[deliver_now deliver_now! deliver_later].each { |how| VolunteerMailer.notice(resource, "Hello").public_send(how) }
      end

      expect(result["effects"]).to include("jobs" => %w[PublishRotaJob ActionMailer::MailDeliveryJob], "mails" => 2)
    end

    it "leave out a job that waited for a commit that never came" do
      job = stub_const("LaterJob", Class.new(PublishRotaJob))
      job.enqueue_after_transaction_commit = Rails::VERSION::MAJOR < 8 ? :always : true
      result = run do
        Volunteer.transaction { job.perform_later("lost") && raise(ActiveRecord::Rollback) }
        Volunteer.transaction { job.perform_later("kept") }
      end

      expect([result.dig("effects", "jobs"), enqueued_jobs.pluck(:args)]).to eq([%w[LaterJob], [%w[kept]]])
    end
  end

  describe "a read-only tool" do
    it "is done without effects, even if a before_action writes" do
      on_volunteers { before_action { current_admin_user.touch } }

      expect(run(read_only: true) { nil }).to be_done.and include("effects" => nothing)
    end

    it "fails on a write, which does not happen" do
      expect(run(read_only: true) { resource.update!(hours: 9) }).to fail_with(:failed, /tried to write/)
      expect([volunteer.reload.hours, reported_errors]).to match([0, [ActiveRecord::ReadOnlyError]])
    end

    it "fails on a write that gets past Active Record's guard" do
      result = run(read_only: true) { ActiveRecord::Base.connected_to(role: :writing) { resource.update!(hours: 9) } }

      expect(result).to fail_with(:failed, /tried to write/).and include("effects" => nothing)
      expect([volunteer.reload.hours, reported_errors]).to match([0, [ActiveRecord::ReadOnlyError]])
    end
  end

  describe "work outside the body" do
    def probe = call("volunteer_probe", { id: volunteer.id })

    def mailing_at_commit
      probe_action do
        record = resource
        ActiveRecord.after_all_transactions_commit { VolunteerMailer.notice(record, "Hello").deliver_now }
        head :ok
      end
    end

    it "counts what waited for the commit of an around_action" do
      on_volunteers { around_action { |_, body| ActiveRecord::Base.transaction { body.call } } }
      mailing_at_commit

      expect(probe).to be_done.and include("effects" => include("mails" => 1))
    end

    it "counts what waited for the commit of around_call, and not what followed it" do
      configure(around_call: lambda { |*, &body|
        ActiveRecord::Base.transaction(&body)
        WarningCategory.create!(name: "Audit")
      })
      mailing_at_commit

      expect(probe["effects"]).to include("mails" => 1, "writes" => 0)
    end

    it "tells of the writes of a callback that then halts" do
      on_volunteers { before_action { resource.update!(flagged: true) && head(:ok) } }
      probe_action { head :ok }

      expect(probe).to fail_with(:refused).and include("effects" => include("writes" => 1))
    end

    it "does not blame the named record when a callback misses another" do
      on_volunteers { before_action { Team.find(0) } }
      flagging_action

      expect(probe).to fail_with(:not_found, /The action looked for a record/)
    end
  end

  it "fails a read-only action that rescues its blocked write" do
    probe_action(read_only: true) do
      resource.update!(flagged: true)
    rescue ActiveRecord::ReadOnlyError
      head :ok
    end

    expect(call("volunteer_probe", { id: volunteer.id })).to fail_with(:failed, /read-only/)
  end

  it "lists a deleted record only if it was in the caller's scope" do
    own, = [admin, viewer].map { |user| user.reminders.create!(body: "Call back") }
    probe_action { Reminder.destroy_all && head(:ok) }

    expect(call("volunteer_probe", { id: volunteer.id })["effects"])
      .to include("writes" => 2, "records" => [include("id" => own.id, "change" => "deleted")])
  end

  { not_authorized: proc { raise(ActiveAdmin::AccessDenied.new(nil, :publish)) }, not_found: proc { Team.find(0) },
    validation_failed: proc { resource.update!(name: "") }, conflict: proc { raise ActiveRecord::StaleObjectError } }.each do |code, body|
    it "are #{code} although rescue_from handled the exception" do
      on_volunteers { controller { rescue_from(StandardError) { head :ok } } }
      expect(run(&body)).to fail_with(code).and include("details" => Array, "flash" => {}, "effects" => nothing)
    end
  end
end
