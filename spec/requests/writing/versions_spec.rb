# frozen_string_literal: true

RSpec.describe "A record's version" do
  let(:event) { create_event(activities_attributes: [{ title: "Tea", minutes: 10 }]) }

  def version = show("Event", id: event.id).fetch("version")

  def rename(title, version) = update("Event", id: event.id, attributes: { title: }, version:)

  {
    "link" => -> { event.skills << Skill.create!(name: "Rowing") },
    "child" => -> { event.activities.create!(title: "Talk", minutes: 5) },
    "change to a child" => -> { event.activities.first.update_columns(minutes: 11) }
  }.each do |what, change|
    it "is outdated by a colleague's #{what}" do
      old = version
      instance_exec(&change)

      expect(leaving_the_database_as_it_is { rename("Fair", old) }).to fail_with(:conflict)
      expect([rename("Fair", version), event.reload.title]).to match([include("version" => version), "Fair"])
    end
  end

  it "lets exactly one of two racing updates win" do
    on_events { before_save { sleep 0.05 } }

    5.times do |round|
      from = version
      titles = %w[A B].map { |letter| "#{letter}#{round}" }
      replies = in_processes(titles) { |title| rename(title, from) }

      expect(replies.pluck("code")).to contain_exactly(nil, "conflict")
      expect(event.reload.title).to eq(titles[replies.index { |reply| !reply.key?("code") }])
    end
  end

  it "is released by a call that fails" do
    from = version

    expect(rename("", from)).to fail_with(:validation_failed)
    expect([rename("Fair", from), internal(:IdempotencyKey).count]).to match([include("updated" => %w[title]), 0])
  end
end
