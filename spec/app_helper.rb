# frozen_string_literal: true

ENV["RAILS_ENV"] = "test"
# Each parallel process has a database of its own.
ENV["DATABASE_URL"] &&= ENV["DATABASE_URL"].sub(/(?=\?|\z)/, ENV.fetch("TEST_ENV_NUMBER", ""))

require_relative "dummy/config/environment"
require "rspec/rails"

Dir[File.join(__dir__, "support/*.rb")].each { |file| require file }

# Active Storage's other tables refer to its blobs.
blobs_last = ->(tables) { tables.sort_by { |table| table.end_with?("_blobs") ? 1 : 0 } }

ActiveRecord::Tasks::DatabaseTasks.create(ActiveRecord::Base.connection_db_config) if ENV["TEST_ENV_NUMBER"].present?

# DATABASE_URL may name another database than the dummy app's SQLite. Whichever it is, it is emptied.
ActiveRecord::Base.with_connection do |connection|
  blobs_last.call(connection.tables).each { |table| connection.drop_table(table) }
end
ActiveRecord::Migration.verbose = false
ActiveRecord::MigrationContext.new(Rails.root.join("db/migrate").to_s).migrate

RSpec.configure do |config|
  config.filter_rails_from_backtrace!
  config.define_derived_metadata { |metadata| metadata[:type] ||= :request }
  config.include ActiveJob::TestHelper
  config.include ActiveSupport::Testing::TimeHelpers
  config.include Workbooks
  # They start other processes, or take minutes, so CI runs them in one cell only.
  config.filter_run_excluding :process, :slow if ENV["SKIP_PROCESS_SPECS"]

  # Rows are deleted instead of rolled back, because a surrounding transaction changes what a call does.
  config.before do
    ActiveRecord::Base.with_connection do |connection|
      blobs_last.call(connection.tables - %w[schema_migrations ar_internal_metadata]).each do |table|
        connection.execute("DELETE FROM #{connection.quote_table_name(table)}")
      end
    end
    ActionMailer::Base.deliveries.clear
  end
end
