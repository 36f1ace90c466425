# frozen_string_literal: true

# Over a longer table, and with larger files.
class RowSteps < Steps
  RUNS = Hash.new(5).merge(export: 1, upload: 3).freeze

  def query = done(call("query", resource: "Order")["total"], Order.count)

  def search = done(call("search", text: "customer77@example.com", resources: %w[Order]).fetch("matches").pluck("id"), [78])

  def aggregate
    groups = call("aggregate", resource: "Order", group_by: %w[placed_at:month priority], metrics: %w[count sum:total]).fetch("groups")
    done(groups.sum { |group| group["count"] }, Order.count)
  end

  def export
    reply = call("export", resource: "Order", q: { id_lteq: rows })
    @url = reply.dig("file", "url")
    done(reply["count"], rows)
  end

  def download
    lines = 0
    @client.request("GET", @url) { |chunk| lines += chunk.b.count("\n") }
    done(lines, rows + 1)
  end

  def upload
    Tempfile.create(binmode: true) do |file|
      file.truncate(2_500_000 * scale)
      uploaded("scan.bin", file)
    end
    sized(2.5 * scale, "MB")
  end

  private

  def rows = 20_000 * scale

  def done(seen, wanted)
    check(seen, wanted)
    sized(rows, "rows")
  end
end
