# frozen_string_literal: true

RSpec.shared_context "with a back office" do
  %i[admin coordinator viewer departed].each do |role|
    let(role) { AdminUser.create!(email: "#{role}@example.com", password: "password", role:) }
  end

  let(:kitchen) { Team.create!(name: "Kitchen", coordinator:) }
  let(:front_desk) { Team.create!(name: "Front desk") }
  let(:volunteer) { create_volunteer }
  let(:outsider) { create_volunteer(team: front_desk) }

  def create_volunteer(team: kitchen, **attributes)
    number = Volunteer.count + 1
    Volunteer.create!(team:, name: "Volunteer #{number}", email: "volunteer#{number}@example.com", **attributes)
  end

  def create_post(**attributes) = Post.create!(title: "News", **attributes)

  def create_event(team: kitchen, **attributes) = Event.create!(team:, title: "Open day", source: "back office", **attributes)

  def create_donation(**attributes) = Donation.create!(donor: "Anonymous", amount: 10, **attributes)

  def insert_volunteers(count)
    Volunteer.insert_all!(Array.new(count) do |number|
      { team_id: kitchen.id, name: "Helper #{number}", email: "helper#{number}@example.com", **yield(number) }
    end)
  end

  def sql(statement) = ActiveRecord::Base.with_connection { |connection| connection.select_rows(statement) }

  { sqlite?: %w[sqlite3], postgresql?: %w[postgresql], mariadb?: %w[mysql2 trilogy] }.each do |question, adapters|
    define_method(question) { adapters.include?(ActiveRecord::Base.connection_db_config.adapter) }
  end

  def statements_during(&)
    seen = []
    note = ->(event) { seen << event.payload unless %w[SCHEMA TRANSACTION].include?(event.payload[:name]) }
    ActiveSupport::Notifications.subscribed(note, "sql.active_record", &)
    seen
  end

  def create_shift(team: kitchen, **attributes)
    Shift.create!(team:, title: "Lunch", starts_at: Time.utc(2030, 1, 7, 12), **attributes)
  end
end

RSpec.configure { |config| config.include_context "with a back office" }
