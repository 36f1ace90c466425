# frozen_string_literal: true

RSpec.describe "An invalid child without autosave" do
  before do
    stub_const("Crew", Class.new(ApplicationRecord) { self.table_name = "teams" })
    stub_const("Hand", Class.new(ApplicationRecord) { self.table_name = "volunteers" })
    Hand.belongs_to :crew, foreign_key: :team_id, inverse_of: :hands, validate: true
    Hand.validates :email, presence: true
    Crew.has_many :hands, foreign_key: :team_id, inverse_of: :crew
    Crew.define_method(:lead_email) { nil }
    Crew.define_method(:lead_email=) { |email| hands.build([{ name: "A", email: "a@example.com" }, { name: "B", email: email[/.*@.*/] }]) }
    Crew.before_validation { self.slug ||= "crew" }
    register_on(Crew) do
      config.filters = false
      permit_params :name, :lead_email
      form { |f| f.inputs :name, :lead_email }
      collection_action(:add, method: :post, mcp: { description: "Add" }) { Crew.create!(name: "New", lead_email: "none") }
    end
  end

  def add(lead_email) = create("Crew", attributes: { name: "New", lead_email: })

  def give_the_reason = fail_with(:validation_failed).and(include("details" => ["Hands is invalid", "Hands 2: Email can't be blank"]))

  it "gives its own reason in a create" do
    expect(leaving_the_database_as_it_is { add("none") }).to give_the_reason
    expect([add("b@example.com"), Hand.count]).to match([exclude("code"), 2])
  end

  it "gives it when an action raises for the parent" do
    expect(call("crew_add")).to give_the_reason
  end
end
