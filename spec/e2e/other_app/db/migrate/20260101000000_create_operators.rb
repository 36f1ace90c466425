# frozen_string_literal: true

class CreateOperators < ActiveRecord::Migration[7.2]
  def up
    %i[operators visitors].each do |table|
      create_table(table, id: :string) { |t| t.string :name, :email, :encrypted_password }
    end
    execute "INSERT INTO operators (id, email) VALUES ('6f1c2a52-0000-4000-8000-000000000001', 'operator@example.com')"
  end
end
