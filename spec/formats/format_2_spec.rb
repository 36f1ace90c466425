# frozen_string_literal: true

require_relative "every_format"

# 2.json was written by 0.4.0.
RSpec.describe "A database in format 2" do
  include_examples "a stored format", 2, migration: 20_260_101_000_009

  let(:volunteer) { Volunteer.find_by!(flagged: true) }
  let(:outsider) { Volunteer.find_by!(flagged: false) }

  def plan(name) = stored["plans"].fetch(name)

  def file(name) = stored["files"].fetch(name)

  it "has its history, for the tool and the page" do
    expect(latest_records(resource: "Volunteer", id: volunteer.id)).to match([include("changes" => { "hours" => [0, 3] })])

    sign_in admin
    expect([entries, buttons]).to match([include(/ran “Flag a volunteer for follow-up”.*Done/, /Hours.*0.*3/), include("Undo…")])
  end

  it "undoes its call and its finished plan" do
    expect([take_back(stored["edited"]), take_back(plan("done"))]).to all(have_applied(1))
    expect([volunteer.hours, outsider.hours]).to eq([0, 0])
  end

  it "gives the finished plan for its key, and does not run it again" do
    outsider.update!(hours: 9)
    again = plan_update("Volunteer", { hours: 5 }, ids: [outsider.id], idempotency_key: "plan")

    expect([again, apply_plan(again), outsider.reload.hours]).to match([include(plan("done")), have_applied(1), 9])
  end

  it "applies the plans that were checked, approved or imported" do
    expect(%w[ready approved import].map { |name| apply_plan(plan(name)) }).to all(have_applied(1))
    expect([Volunteer.pluck(:name), Donation.refunded.count]).to match([include("Renée", "Zoë"), 1])
  end

  it "knows what a plan was checked against" do
    volunteer.update!(name: "Theirs")

    expect([apply_plan(plan("ready")), volunteer.reload.name]).to match([have_problems([:conflict]), "Theirs"])
  end

  it "serves its download to its token alone" do
    expect(fetch_file(file("export"))).to eq(file("export").fetch("text").b).and include(volunteer.name.b)
    expect(fetch_file(file("export"), token: stored.dig("tokens", "read"))).to eq(404)
  end

  it "has its upload, and takes the one that it awaits" do
    event = create_event(team: volunteer.team)
    expect(put_upload(file("awaited"), "Later")).to eq(200)

    expect(%w[upload awaited].map { |name| edit(event, poster: file(name).slice("upload")).then { event.reload.poster.download } })
      .to eq(["\xFF\0 poster".b, "Later"])
  end
end
