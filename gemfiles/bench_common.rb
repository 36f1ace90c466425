# frozen_string_literal: true

gem "activeadmin", "~> 3.5"
gem "devise"
gem "mcp"
gem "propshaft"
gem "puma"
gem "rails", "~> 8.1.0"
gem "rake"
gem "sqlite3"
