# frozen_string_literal: true

# In an admin of more resources.
class ResourceSteps < Steps
  RUNS = Hash.new(15).merge(list_resources: 3, search: 3).freeze

  def list_resources = done(call("list_resources").fetch("resources").pluck("name").grep(/\AOrder/).size, RESOURCES)

  def search = done(call("search", text: "customer77@example.com").fetch("matches").pluck("id"), [78] * RESOURCES)

  def describe_resource = done(call("describe_resource", resource: "Order").to_json.include?("shipped_on"), true)

  def describe_form = done(call("describe_form", resource: "Order", id: 7).to_json.include?("Customer 6"), true)

  def view = done(@client.rpc("resources/read", uri: "ui://admin/view").dig("contents", 0, "text").include?("<script"), true)

  private

  def done(seen, wanted)
    check(seen, wanted)
    sized(RESOURCES, "resources")
  end
end
