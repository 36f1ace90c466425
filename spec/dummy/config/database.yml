<%= Rails.env %>:
  adapter: sqlite3
  database: tmp/<%= Rails.env %>-<%= Rails::VERSION::MAJOR %><%= ENV["TEST_ENV_NUMBER"] %>.sqlite3
  timeout: 5000
