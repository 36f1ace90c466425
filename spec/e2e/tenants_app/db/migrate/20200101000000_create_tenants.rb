# frozen_string_literal: true

class CreateTenants < ActiveRecord::Migration[7.2]
  def change
    create_table(:tenants) { |t| t.string :host }
    create_table(:admin_users) { |t| t.references(:tenant) && t.string(:email, :encrypted_password) }
    create_table(:projects) { |t| t.references(:tenant) && t.string(:name) && t.boolean(:closed) }
    create_table(:tasks) { |t| t.references(:tenant, :project) && t.string(:name) }
  end
end
