# frozen_string_literal: true

class CreateBackOffice < ActiveRecord::Migration[7.2]
  def change
    create_table :admin_users do |t|
      t.string :email, null: false, index: { unique: true }
      t.string :encrypted_password, null: false
      t.string :role, null: false
      t.integer :failed_attempts, null: false, default: 0
      t.datetime :locked_at
      t.timestamps
    end

    create_table :teams do |t|
      t.string :name, null: false
      t.string :slug, null: false, index: { unique: true }
      t.references :coordinator
      t.boolean :recruiting, null: false, default: false
      t.timestamps
    end

    create_table :volunteers do |t|
      t.references :team, null: false
      t.string :name, null: false
      t.string :email, null: false, index: { unique: true }
      t.string :status, null: false, default: "active"
      t.string :status_reason
      t.boolean :flagged, null: false, default: false
      t.integer :hours, null: false, default: 0
      t.string :passport_number
      t.string :medical_notes
      t.string :portal_token
      t.datetime :portal_token_issued_at
      t.timestamps
    end

    create_table :warning_categories do |t|
      t.string :name, null: false
    end

    create_table :volunteer_warnings do |t|
      t.references :volunteer, null: false
      t.references :issued_by, null: false
      t.text :reason, null: false
      t.string :severity, null: false
      t.string :category
      t.timestamps
    end

    create_table :shifts do |t|
      t.references :team, null: false
      t.string :title, null: false
      t.datetime :starts_at, null: false
      t.boolean :cancelled, null: false, default: false
      t.timestamps
    end

    create_table :reminders do |t|
      t.references :admin_user, null: false
      t.string :body, null: false
      t.boolean :done, null: false, default: false
      t.timestamps
    end
  end
end
