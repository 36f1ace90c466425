# frozen_string_literal: true

RSpec.describe "search" do
  include_context "with a kennel"

  before do
    on_owners { mcp hide: %i[pin_code] }
    on_pets { nil }
  end

  def found(text, **arguments) = search(text, **arguments).fetch("matches").map { |match| match.values_at("resource", "label") }

  it "finds every word, in any order and letter case, and says where" do
    expect(search("NORTH  ada")).to eq(
      "matches" => [{ "resource" => "Owner", "id" => ada.id, "label" => "Ada", "url" => "http://www.example.com/admin/owners/#{ada.id}",
                      "matched" => %w[name region] }], "more" => [], "not_searched" => []
    )
    rex.update!(name: "Éclair 100%")
    expect([found("ada south"), found("éCLAIR"), found("%"), found("_")]).to eq([[], *[[["Pet", "Éclair 100%"]]] * 2, []])
  end

  it "finds a key, and puts exact matches first" do
    bob.update!(name: "Tomas")

    expect(found("tom")).to eq([%w[Pet Tom], %w[Owner Tomas]])
    expect(found("##{kit.id}", resources: %w[pets])).to eq([%w[Pet Kit]])
  end

  it "gives 5 of each resource, and names those with more" do
    insert_volunteers(6) { {} }

    expect(search("helper")).to include("matches" => have_attributes(size: 5), "more" => %w[Volunteer])
    expect(search("helper", limit: 6)).to include("matches" => have_attributes(size: 6), "more" => [])
  end

  it "looks in nothing that is secret, not shown, or outside the token or the user's reach" do
    rex.update!(owner_tier: "platinum")

    expect([found("4821"), found("platinum"), found("ada", token: token_for(admin, resources: %w[Pet])),
            found("ada", as: viewer)]).to all(eq([]))
    expect(search("ada", resources: %w[Owner], as: viewer)).to fail_with(:not_authorized)
  end

  it "looks on the tabs that this user is shown" do
    on_pets { scope(:lost, default: true) && scope(:big) { |pets| pets.where(pay: 1000..) } && scope(:all, if: proc { false }) }

    expect(%w[Tom Rex Kit].map { |name| found(name).size }).to eq([1, 1, 0])
  end

  it "gives no label that is made of a secret, or under only:" do
    Owner.define_method(:display_name) { "#{name} #{pin_code.reverse}" }
    on_pets { mcp only: %i[name] }

    expect(found("ada") + found("rex")).to eq([["Owner", nil], ["Pet", nil]])
  end

  it "finds nothing by a page that raises" do
    on_owners { actions(:index) && index { [column(:name), column("Broken") { raise "broken" }] } }

    expect(found("ada")).to eq([])
  end

  it "finds a nested record, with its address" do
    shift = create_shift(title: "Breakfast")

    expect(search("breakfast")["matches"].pluck("url")).to eq(["http://www.example.com/admin/teams/kitchen/shifts/#{shift.id}"])
  end

  it "makes one statement for each resource, even on the first call" do
    default_token
    statements = statements_during { search("nobody", resources: %w[Owner Pet Volunteer Post]) }.pluck(:sql)

    expect(%w[owners pets volunteers posts].map { |table| statements.grep(/(?:\A| FOR )SELECT .*? FROM .#{table}. /).size }).to all(eq(1))
  end

  it "keeps nothing that a callback writes" do
    on_pets { before_action { Label.create!(name: "Seen") } }

    expect([found("rex"), Label.count]).to eq([[%w[Pet Rex]], 0])
  end

  it "answers with what it has when a resource is slow" do
    on_owners { before_action { sleep 5 } }
    catalog
    limits.read_seconds = 1

    expect(search("rex", resources: %w[Owner Pet])).to include("matches" => [include("label" => "Rex")], "not_searched" => %w[Owner])
  end

  it "refuses too many words" do
    expect([search("a " * 11), search(" ")]).to all(fail_with(:invalid_arguments))
  end
end
