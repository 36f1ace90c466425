# frozen_string_literal: true

class CreatePosts < ActiveRecord::Migration[7.2]
  def up
    create_table(:posts) { |t| t.string(:title, :status, :slug) && t.integer(:rank) }
    # Both have the id 1.
    [User, AdminUser].each do |model|
      create_table(model.table_name) { |t| t.string :email, :encrypted_password }
      model.create!(email: "#{model.model_name.singular}@example.com", password: "password")
    end
  end
end
