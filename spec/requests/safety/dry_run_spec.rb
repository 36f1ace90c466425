# frozen_string_literal: true

RSpec.describe "A dry run" do
  def files = Rails.root.glob("tmp/storage/**/*").select(&:file?)

  def leaving_nothing(&)
    volunteer
    before = files
    leaving_the_database_as_it_is(&).tap { expect([enqueued_jobs, ActionMailer::Base.deliveries, files]).to eq([[], [], before]) }
  end

  def preview_of(real) = match(real.merge("dry_run" => true, "call" => be < real["call"]))

  it "gives the real result and effects, and leaves nothing" do
    probe_action(dry_run: true) do
      resource.update!(flagged: true)
      PublishRotaJob.perform_later("now")
      PublishRotaJob.set(wait: 60).perform_later("later")
      ActiveJob.perform_all_later(AnnounceEventJob.new("all"))
      %i[deliver_now deliver_now! deliver_later].each { |way| VolunteerMailer.notice(resource, "Hi").public_send(way) }
      redirect_to resource_path, notice: "Flagged."
    end
    preview = leaving_nothing { probe(dry_run: " True ") }

    expect(preview).to preview_of(probe).and include("effects" => include("mails" => 2, "writes" => 1))
    expect([volunteer.reload.flagged, enqueued_jobs.size, ActionMailer::Base.deliveries.size]).to eq([true, 4, 2])
    expect(calls.pluck(:dry_run, :changed_records)).to eq([[true, 0], [false, 1]])
  end

  it "previews create, update and destroy, with their children and files" do
    on_events { mcp dry_run: true }
    event = create_event(poster: { io: StringIO.new("Old"), filename: "old.txt" })
    clear_enqueued_jobs
    attributes = { team_id: kitchen.id, title: "Fair", announce: true, poster: file("New"), activities_attributes: [{ title: "Tour" }] }
    created, updated, destroyed = leaving_nothing do
      [create("Event", attributes:, dry_run: true), update("Event", id: event.id, attributes:, dry_run: true),
       destroy("Event", id: event.id, dry_run: true)]
    end

    expect([created, updated, destroyed]).to all(include("dry_run" => true).and(exclude("code")))
    expect(created).to include("record" => include("title" => "Fair"), "effects" => include("jobs" => %w[AnnounceEventJob]))
    expect(updated["changes"]).to include("title" => ["Open day", "Fair"])
    expect(destroyed.dig("effects", "records")).to include(include("model" => "Event", "change" => "deleted"))
    expect(event.reload.poster.download).to eq("Old")
  end

  it "holds files that are stored or purged at once" do
    blob = ActiveStorage::Blob.create_and_upload!(io: StringIO.new("Old"), filename: "old.txt")
    probe_action(dry_run: true) do
      ActiveStorage::Blob.sole.purge
      ActiveStorage::Blob.create_and_upload!(io: StringIO.new("New"), filename: "new.txt")
      head :ok
    end

    expect([leaving_nothing { probe(dry_run: true) }, blob.download]).to match([be_done, "Old"])
    expect { probe }.to(change { files })
  end

  it "shows a refusal as the real call would" do
    on_events { mcp dry_run: true }
    attributes = { team_id: kitchen.id }

    expect(create("Event", attributes:, dry_run: true)).to preview_of(create("Event", attributes:)).and fail_with(:validation_failed)
    expect(update("Event", id: create_event(team: front_desk).id, attributes:, dry_run: true, as: coordinator))
      .to fail_with(:not_authorized)
  end

  it "leaves nothing of a body that raises, or of the app's callbacks" do
    on_every_controller { Skill.create!(name: "Visited") }
    probe_action(dry_run: true) { resource.update!(flagged: true) && raise("Boom") }

    expect(leaving_nothing { probe(dry_run: true) }).to fail_with(:failed).and include("dry_run" => true)
    expect(reported_errors.size).to eq(1)
  end

  it "lets the app's own rollback work as it would" do
    probe_action(dry_run: true) do
      Volunteer.transaction { resource.update!(flagged: true) && PublishRotaJob.perform_later("x") && raise(ActiveRecord::Rollback) }
      render json: { flagged: resource.reload.flagged }
    end

    expect(leaving_nothing { probe(dry_run: true) }).to preview_of(probe).and include("data" => { "flagged" => false })
  end

  it "reports a job that waits for the commit, and runs no inline job" do
    ran = []
    job = stub_const("LateJob", Class.new(ActiveJob::Base) { define_method(:perform) { ran << true } })
    job.enqueue_after_transaction_commit = Rails::VERSION::MAJOR > 7 || :always
    job.queue_adapter = :inline
    probe_action(dry_run: true) { Volunteer.transaction { resource.update!(flagged: true) && LateJob.perform_later } && head(:ok) }

    expect([leaving_nothing { probe(dry_run: true) }.dig("effects", "jobs"), ran]).to eq([%w[LateJob], []])
  end

  it "says that after_commit callbacks were not previewed, and runs neither them nor after_rollback" do
    ran = []
    stub_const("Badge", Class.new(ApplicationRecord) { self.table_name = "skills" })
    %i[after_commit after_rollback].each { |callback| Badge.public_send(callback) { ran << callback } }
    probe_action(dry_run: true) { Badge.create!(name: "Gold") && head(:ok) }

    expect([leaving_nothing { probe(dry_run: true) }, ran]).to match([include("not_previewed" => /after_commit/), []])
    expect([probe, ran]).to match([exclude("not_previewed"), [:after_commit]])
  end

  it "does the same for a transaction's own blocks" do
    probe_action(dry_run: true) do
      Volunteer.transaction do |transaction|
        transaction.after_rollback { Skill.create!(name: "Undone") }
        transaction.after_commit { PublishRotaJob.perform_later("x") }
        resource.update!(flagged: true)
      end
      head :ok
    end

    expect(leaving_nothing { probe(dry_run: true) }).to include("not_previewed")
  end

  it "previews touch: true and before_commit" do
    stub_const("Chore", Class.new(ApplicationRecord) { self.table_name = "shifts" }).belongs_to(:team, touch: true)
    probe_action(dry_run: true) { Chore.create!(team: resource.team, title: "Sweep", starts_at: Time.now) && head(:ok) }
    expect([leaving_nothing { probe(dry_run: true) }, probe]).to all(include("effects" => include("writes" => 2)))

    Chore.before_commit { raise ActiveRecord::RecordInvalid, self }
    expect([probe(dry_run: true), probe]).to all(fail_with(:validation_failed))
  end

  it "rolls back a second database too" do
    base = stub_const("Archive", Class.new(ActiveRecord::Base) { self.abstract_class = true })
    base.establish_connection(adapter: "sqlite3", database: Rails.root.join("tmp/archive.sqlite3").to_s)
    undo << -> { base.remove_connection }
    base.with_connection { |connection| connection.create_table(:entries, force: true) }
    stub_const("Entry", Class.new(base))
    probe_action(dry_run: true) { Entry.create! && head(:ok) }

    expect([probe(dry_run: true), Entry.count, probe, Entry.count]).to match([be_done, 0, be_done, 1])
  end

  it "holds back nothing of another thread's call" do
    skip "SQLite lets one connection write at a time" if sqlite?
    started = Queue.new
    go_on = Queue.new
    probe_action(dry_run: true) { (started << true) && go_on.pop && head(:ok) }
    on_volunteers do
      member_action(:mail, method: :post, mcp: { description: "x" }) { VolunteerMailer.notice(resource, "Hi").deliver_now && head(:ok) }
    end
    preview = in_background("volunteer_probe", id: volunteer.id, dry_run: true)
    started.pop
    call("volunteer_mail", id: volunteer.id)
    (go_on << true) && preview.join

    expect(ActionMailer::Base.deliveries.size).to eq(1)
  end

  it "does not lend a previewed role to the next call of a batch" do
    probe_action(:collection, dry_run: true) { current_admin_user.admin! && head(:ok) }
    change_namespace(authorization_adapter: adapter { |action, _| user.admin? || action != :flag })
    preview, flag = post_mcp([message("tools/call", { name: "volunteer_probe", arguments: { dry_run: true } }),
                              message("tools/call", { name: "volunteer_flag", arguments: { id: volunteer.id } }, id: 2)], as: viewer)

    expect([preview.dig("result", "structuredContent"), flag["error"]]).to match([be_done, be_an_unknown_tool])
  end

  it "is refused where it is not declared, while false is taken everywhere" do
    counting_action
    on_events { mcp dry_run: true }
    refusals = leaving_nothing do
      [probe(dry_run: true), probe(dry_run: "yes"), update("Volunteer", id: volunteer.id, attributes: { hours: 5 }, dry_run: true),
       add_comment("Event", id: 1, body: "Hi", dry_run: true), query("Volunteer", dry_run: true)]
    end

    expect(refusals).to all(be_refused_for(/dry_run/))
    expect([probe(dry_run: false), query("Volunteer", dry_run: "false"), runs]).to match([be_done, include("records"), 1])
    expect([properties("volunteer_probe"), properties("donation_refund")]).to match([exclude("dry_run"), include("dry_run")])
  end

  it "refuses a value that might have meant either" do
    counting_action(dry_run: true)

    expect([probe(dry_run: "maybe"), probe(dry_run: [true]), probe(dryrun: true)]).to all(fail_with(:invalid_arguments))
    expect(runs).to eq(0)
  end

  it "takes no key and needs no approval" do
    counting_action(dry_run: true, confirm: true)

    expect(Array.new(2) { probe(dry_run: true, idempotency_key: "k") }).to all(be_done.and(exclude("replayed")))
    expect([internal(:IdempotencyKey).count, approvals.count, probe(idempotency_key: "k"), runs]).to match([0, 0, need_approval, 0])
  end

  it "gives way to a param of that name" do
    probe_action(params: { dry_run: { type: :boolean } }) { resource.update!(status_reason: params[:dry_run]) && head(:ok) }

    expect([probe(dry_run: true), volunteer.reload.status_reason]).to match([be_done.and(exclude("dry_run")), "true"])
  end

  it "may be declined on every tool" do
    refusals = tools.keys.flat_map { |name| call(name, dry_run: false, unknown: 1).fetch("details") }
    expect(refusals).to include(/\Aunknown /).and exclude(/\Adry_run/)
  end
end
