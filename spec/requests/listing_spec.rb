# frozen_string_literal: true

RSpec.describe "A listing of odd resources" do
  def register_people(&model)
    stub_const("Person", Class.new(ApplicationRecord) { self.table_name = "volunteers" })
    Person.class_exec(&model) if model
    register_on(Person) { member_action(:poke, method: :post, mcp: { description: "Poke" }) { head :ok } }
  end

  def policy(&rule) = change_namespace(authorization_adapter: adapter { |_, subject| !subject.is_a?(Person) || rule.call(user, subject) })

  def listed = [admin, viewer].map { |user| tools(as: user).key?("person_poke") }

  { "a hash" => -> { def hash = email.hash }, "an id" => -> { def id = email }, "no key" => -> { self.primary_key = nil } }
    .each do |title, model|
    it "hides a tool that no record would allow, on a model with #{title} of its own" do
      register_people(&model)

      expect(listed).to eq([true, false])
    end
  end

  it "asks about a record that has been initialized" do
    register_people do
      attr_reader :managed

      after_initialize { @managed = true }
    end
    policy { |user, person| user.admin? || !person.managed }

    expect(listed).to eq([true, false])
  end

  [->(person) { person.try(:team_id) }, ->(person) { person.attributes["team_id"] }].each_with_index do |read, index|
    it "keeps a tool that depends on the record, and reports no error (#{index})" do
      register_people
      policy { |_, person| Rails.error.handle { read.call(person) == 1 } }

      expect([listed, reported_errors]).to eq([[true, true], []])
    end
  end

  it "goes on past a controller that cannot be built, or that has an action named method" do
    register_on(Skill, as: "Craft") { controller { def method = head(:ok) } }
    register_on(Skill, as: "Trade") { controller { def initialize = raise("No tenant") } }

    expect(tools).to include("update", "volunteer_flag")
    expect(reported_errors.map(&:message).uniq).to eq(["No tenant"])
  end
end
