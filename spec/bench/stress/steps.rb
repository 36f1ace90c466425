# frozen_string_literal: true

# Each public method of a subclass does some work at `scale` times its usual size, checks it, and says what the size was.
# A step may use what the one before it left. `RUNS` says how often each is repeated, for its median.
class Steps
  attr_accessor :scale

  delegate :call, to: :@client, private: true

  def initialize(client)
    @client = client
  end

  private

  def check(seen, wanted)
    abort "#{caller_locations(1, 1).first.label} gave #{seen.inspect[0, 500]}, and not #{wanted.inspect[0, 500]}" unless seen == wanted
  end

  def sized(count, unit) = "#{count.to_fs(:delimited)} #{unit}"

  def checked(plan, count)
    plan = call("show_plan", plan: plan["plan"]) while plan["status"] == "checking"
    check(plan.values_at("status", "count", "problems"), ["ready", count, []])
    plan.fetch("plan")
  end

  def apply(plan, count)
    reply = call("apply_plan", plan:)
    reply = call("apply_plan", plan:) while reply["status"] == "running"
    check(reply.values_at("status", "applied"), ["done", count])
  end

  def uploaded(filename, input)
    upload = call("request_upload", filename:)
    @client.request("PUT", upload.fetch("upload_url"), input) { |reply| check(JSON.parse(reply)["bytes"], input.size) }
    upload.slice("upload")
  end
end
