# frozen_string_literal: true

# Makes the tables, and gives the user and their token.
module Bench
  TEMPLATES = File.expand_path("../../dummy/db/migrate", __dir__)

  def self.create_tables
    ActiveRecord::Migration.verbose = false
    ActiveRecord::Schema.define do
      create_table(:admin_users) { |t| t.string :email, :encrypted_password }
      create_table(:baskets) { |t| t.integer :owner_id }
      create_table(:lines) { |t| t.references(:basket) && t.string(:title) }
      create_table :orders do |t|
        Order::INPUTS.each { |type, names| t.public_send(type, *names) }
        t.timestamps
      end
    end
    create_comments if EVERY_TOOL
    GEM == "old" ? create_old_tokens : create_own_tables
  end

  def self.create_comments
    ActiveRecord::Schema.define do
      create_table(:active_admin_comments) do |t|
        t.string :namespace, :body
        t.references :resource, :author, polymorphic: true
        t.integer :owner_id, default: 1
        t.timestamps
      end
    end
  end

  def self.create_old_tokens
    ActiveRecord::Schema.define do
      create_table(:mcp_api_tokens) do |t|
        t.references :user
        t.string :name, :token_digest, index: true
        t.datetime :last_used_at
        t.timestamps
      end
    end
  end

  def self.create_own_tables
    # The later migrations need the gem, which the peers run without.
    wanted = defined?(ActiveadminMcp::ApiToken) ? /Agent/ : /\ACreateAgent(Tokens|Calls)/
    ActiveRecord::MigrationContext.new(TEMPLATES).migrations.select { |one| wanted.match?(one.name) }.each { |one| one.migrate(:up) }
  end

  def self.add_orders(count, owner)
    random = Random.new(1)
    (0...count).each_slice(1000) { |numbers| Order.insert_all!(numbers.map { |number| order(number, owner, random) }) }
  end

  def self.order(number, owner, random)
    time = Time.utc(2026) + random.rand(30_000_000)
    { reference: "R-#{number}", customer: "Customer #{number}", email: "customer#{number}@example.com", status: "open", city: "Leeds",
      region: "North", note: "None", owner_id: owner.id, quantity: random.rand(20), priority: random.rand(5), paid: number.even?,
      total: random.rand(100_000)/100r, tax: random.rand(10_000)/100r, gift: false, due_on: time.to_date + 30,
      shipped_on: time.to_date + 2, placed_at: time, paid_at: time + 60, created_at: time + 0.25, updated_at: time + 90.5 }
  end

  def self.prepare(orders: 2000)
    create_tables
    user = AdminUser.create!(email: "admin@example.com", password: "password")
    add_orders(orders, user)
    [user, (ActiveadminMcp::ApiToken.create!(user:, name: "Benchmark").raw_token unless GEM == "none")]
  end
end
