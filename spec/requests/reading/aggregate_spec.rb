# frozen_string_literal: true

RSpec.describe "aggregate" do
  def groups(resource, **arguments) = aggregate(resource, **arguments).then { |result| result["groups"] || result }

  it "gives each metric in its attribute's type" do
    [["0.10", "2030-01-01"], ["0.20", "2030-02-01"], ["999999.99", nil]].each { |amount, due_on| create_donation(amount:, due_on:) }

    expect(groups("Donation", metrics: %w[count sum:amount avg:amount min:amount max:due_on])).to eq(
      [{ "count" => 3, "sum:amount" => "1000000.29", "avg:amount" => "333333.43", "min:amount" => "0.1", "max:due_on" => "2030-02-01" }]
    )
  end

  it "does not cut an average short" do
    [1, 2, 2].each { |number| create_volunteer(hours: number) && create_donation(amount: number) }

    expect(groups("Volunteer", metrics: %w[avg:hours])).to match([{ "avg:hours" => be_within(1e-12).of(5 / 3r) }])
    expect(groups("Donation", metrics: %w[avg:amount])).to eq([{ "avg:amount" => "1.6666666667" }])
  end

  it "begins a week on the app's own day" do
    on_every_controller(:around) { |&page| Date.with(beginning_of_week: :sunday, &page) }
    %w[2030-01-05 2030-01-06 2030-01-12].each { |due_on| create_donation(due_on:) }

    expect(groups("Donation", group_by: %w[due_on:week]).to_h(&:values)).to eq("2029-12-30" => 1, "2030-01-06" => 2)
  end

  it "gives one group of nothing, or no groups, where nothing matches" do
    expect(groups("Volunteer", metrics: %w[count sum:hours avg:hours])).to eq([{ "count" => 0, "sum:hours" => 0, "avg:hours" => nil }])
    expect(groups("Volunteer", group_by: %w[status])).to eq([])
  end

  it "groups by several attributes, with missing values last" do
    [[nil, :paid], [kitchen, :paid], [kitchen, :pledged], [kitchen, :paid]].each { |team, status| create_donation(team:, status:) }

    expect(groups("Donation", group_by: %w[team_id status]).map(&:values))
      .to eq([[kitchen.id, "pledged", 1, "Kitchen"], [kitchen.id, "paid", 2, "Kitchen"], [nil, "paid", 1, nil]])
  end

  %w[UTC America/New_York Australia/Lord_Howe Asia/Kathmandu].each do |zone|
    it "has periods in the time zone #{zone}, across its changes of clock" do
      on_every_controller(:around) { |&page| Time.use_zone(zone, &page) }
      midnights = Time.use_zone(zone) { %w[2030-01-01 2030-03-11 2030-04-01 2030-07-01 2030-11-04].map(&:in_time_zone) }
      times = midnights.flat_map { |midnight| [midnight - 0.000001r, midnight] }
      times.each { |received_at| create_donation(received_at:) }

      %w[day week month year].each do |unit|
        expected = times.map { |time| time.public_send("beginning_of_#{unit}").to_date.iso8601 }.tally
        expect(groups("Donation", group_by: ["received_at:#{unit}"]).to_h(&:values)).to eq(expected)
      end
    end
  end

  it "does not shift a date" do
    on_every_controller(:around) { |&page| Time.use_zone("America/New_York", &page) }
    create_donation(due_on: "2030-02-01")

    expect(groups("Donation", group_by: %w[due_on:month])).to eq([{ "due_on:month" => "2030-02-01", "count" => 1 }])
  end

  it "pages its groups" do
    insert_volunteers(1001) { |number| { hours: number } }

    expect(aggregate("Volunteer", group_by: %w[hours])).to include("next_offset" => 1000)
    expect(aggregate("Volunteer", group_by: %w[hours], offset: 1000))
      .to include("groups" => [{ "hours" => 1000, "count" => 1 }]).and exclude("next_offset")
  end
end
