# frozen_string_literal: true

# Generated from a fixed seed. The volunteers' names are a colour and a bird.
random = Random.new(1)
colours = %w[Amber Azure Coral Hazel Indigo Ivory Olive Scarlet]
birds = %w[Finch Heron Kestrel Lark Plover Swift Wren]

admin, coordinator = %w[admin coordinator viewer].map do |role|
  AdminUser.create!(email: "#{role}@example.com", password: "password", role:)
end

["Late arrival", "Missed shift", "Safety", "Conduct"].each { |name| WarningCategory.create!(name:) }

teams = { "Kitchen" => coordinator, "Deliveries" => coordinator, "Front desk" => admin }.map do |name, lead|
  Team.create!(name:, coordinator: lead)
end

colours.product(birds).shuffle(random:).each_with_index do |parts, index|
  Volunteer.create!(
    team: teams.sample(random:), name: parts.join(" "), email: "#{parts.join(".").downcase}@example.com",
    status: %w[active active active active pending active suspended].fetch(index % 7),
    hours: random.rand(200), passport_number: format("X%08d", random.rand(10**8))
  )
end

teams.product([1, 2, 3]) do |team, days|
  team.shifts.create!(title: "#{team.name}, day #{days}", starts_at: days.days.from_now.change(hour: 9))
end

skills = ["First aid", "Food hygiene", "Driving"].map { |name| Skill.create!(name:) }
Volunteer.find_each { |volunteer| volunteer.skills = skills.sample(random.rand(3), random:) }

Post.create!(title: "Winter opening hours", body: "We open at nine from November to March.", published: true)
Appeal.create!(title: "Drivers needed", body: "Two more drivers would let us cover the east side.", team: teams[1])

40.times do |number|
  Donation.create!(donor: "#{colours.sample(random:)} Trust", team: teams.sample(random:), amount: random.rand(50_000) * 0.01,
                   status: %w[paid paid pledged refunded].fetch(number % 4), received_at: (number * 4).days.ago)
end

Event.create!(team: teams[0], title: "Spring open day", kind: :open_day, starts_at: 30.days.from_now.change(hour: 10),
              skills: skills.first(2),
              activities_attributes: [{ title: "Kitchen tour", minutes: 30, position: 1,
                                        supplies_attributes: [{ name: "Aprons", quantity: 12 }] }])

admin.reminders.create!(body: "Renew the van's insurance")
