# frozen_string_literal: true

module Safety
  def calls = ActiveadminMcp::Call.order(:id)

  def approvals = internal(:Approval).order(:id)

  def token_record(raw = default_token) = ActiveadminMcp::ApiToken.find_by!(token_digest: Digest::SHA256.hexdigest(raw))

  # Adds the tool volunteer_probe, whose every run adds an hour.
  def counting_action(**mcp)
    probe_action(params: { note: {} }, **mcp) do
      resource.update!(hours: resource.hours + 1)
      redirect_to resource_path, notice: "Now #{resource.hours}."
    end
  end

  def probe(as: nil, token: nil, **arguments) = call("volunteer_probe", { id: volunteer.id, **arguments }, { as:, token: }.compact)

  def in_background(name, **arguments)
    AdminChanges.settle
    token = default_token
    session = ActionDispatch::Integration::Session.new(Rails.application).extend(Client)
    Thread.new { session.rpc("tools/call", { name:, arguments: }, token:) }
  end

  # All at once, as on several servers. Before Rails 8, a thread that waits for SQLite stops every other.
  def in_processes(items)
    AdminChanges.settle
    ActiveRecord::Base.connection_handler.clear_all_connections!
    children = items.map do |item|
      reader, writer = IO.pipe
      pid = fork do
        writer.write(yield(item).to_json)
      ensure
        exit!
      end
      writer.close
      [pid, reader]
    end
    children.map { |pid, reader| JSON.parse(reader.read).tap { Process.wait(pid) } }
  end

  def runs = volunteer.reload.hours

  # The text of every row in the gem's own tables.
  def stored_text
    rows = %w[mcp_calls mcp_approvals mcp_idempotency_keys].flat_map { |table| sql("SELECT * FROM #{table}") }
    [*rows.flatten, *internal(:IdempotencyKey).select(&:finished?).map(&:result)].join("\n")
  end

  def without_table(name)
    change = ->(from, to) { ActiveRecord::Base.with_connection { |connection| connection.execute("ALTER TABLE #{from} RENAME TO #{to}") } }
    change.call(name, "#{name}_away")
    ActiveRecord::Base.connection_pool.schema_cache.clear!
    yield
  ensure
    change.call("#{name}_away", name)
    ActiveRecord::Base.connection_pool.schema_cache.clear!
  end

  def need_approval = fail_with(:approval_required).and(include("approval_url"))

  # Presses a button on the page that a refusal points to, as whoever is signed in.
  def decide(result, button)
    get result.fetch("approval_url")
    press(button)
  end
end

RSpec.configure { |config| config.include Safety }
