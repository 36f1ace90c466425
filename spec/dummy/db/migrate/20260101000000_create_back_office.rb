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
      t.references :mentor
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
      t.string :contact_phone
      t.string :door_note
      t.boolean :cancelled, null: false, default: false
      t.timestamps
    end

    create_table :reminders do |t|
      t.references :admin_user, null: false
      t.string :body, null: false
      t.boolean :done, null: false, default: false
      t.timestamps
    end

    create_table :skills do |t|
      t.string :name, null: false
    end

    create_table :certifications do |t|
      t.references :volunteer, null: false
      t.references :skill, null: false
    end

    create_table :posts do |t|
      t.string :type
      t.references :team
      t.string :title, null: false
      t.text :body
      t.string :editor_note
      t.string :private_note
      t.boolean :published, null: false, default: false
      t.timestamps
    end

    create_table :donations, id: connection.adapter_name == "PostgreSQL" ? :uuid : :string do |t|
      t.references :team
      t.string :donor, null: false
      t.integer :status, null: false, default: 0
      t.decimal :amount, precision: 8, scale: 2, null: false
      t.json :details
      t.string :bank_account
      t.date :due_on
      t.datetime :received_at
    end

    create_table :active_admin_comments do |t|
      t.string :namespace
      t.text :body
      t.references :resource, polymorphic: true, type: :string
      t.references :author, polymorphic: true
      t.timestamps
    end
  end
end
