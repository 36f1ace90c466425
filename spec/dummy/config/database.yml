<%= Rails.env %>:
  adapter: sqlite3
  database: tmp/<%= Rails.env %>-<%= Rails::VERSION::MAJOR %>.sqlite3
  timeout: 5000
