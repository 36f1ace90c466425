# frozen_string_literal: true

RSpec.describe "A call in a large admin" do
  def register_tools(resources)
    AdminChanges.registrations.clear
    register do
      resources.times do |number|
        ActiveAdmin.register(WarningCategory, as: "Desk#{number}") do
          5.times do |action|
            member_action(:"act#{action}", method: :post, mcp: { description: "Act" }) { resource.update!(name: rand) && head(:ok) }
          end
        end
      end
    end
  end

  def objects_per_call(name)
    body = JSON.generate(message("tools/call", { name:, arguments: { id: WarningCategory.create!(name: "Late").id } }))
    Array.new(7) do
      before = GC.stat(:total_allocated_objects)
      reply = post_mcp(body)
      (GC.stat(:total_allocated_objects) - before).tap { expect(reply.dig("result", "structuredContent")).to be_done }
    end.min
  end

  it "allocates within 5% as much with 500 tools as with 50" do
    (small, few), (large, many) = [7, 97].map do |resources|
      register_tools(resources)
      [objects_per_call(tools.keys.grep(/desk/).last), action_tools.size]
    end

    expect([few, many]).to match([be_between(45, 55), be_between(495, 505)])
    expect(large).to be_within(5).percent_of(small)
  end
end
