# frozen_string_literal: true

class CreateEvents < ActiveRecord::Migration[7.2]
  def change
    create_table :events do |t|
      t.references :team, null: false
      t.references :sponsor, polymorphic: true
      t.string :title, null: false
      t.string :reference
      t.string :source
      t.text :summary
      t.integer :kind, null: false, default: 0
      t.integer :capacity
      t.decimal :fee, precision: 6, scale: 2
      t.datetime :starts_at
      t.date :closes_on
      t.time :doors_open_at
      t.boolean :indoors, null: false, default: true
      t.boolean :approved, null: false, default: false
      t.json :settings
      t.string :door_secret
      t.timestamps
    end

    create_table :activities do |t|
      t.references :event, null: false
      t.string :title, null: false
      t.integer :minutes
      t.integer :position
    end

    create_table :supplies do |t|
      t.references :activity, null: false
      t.string :name, null: false
      t.integer :quantity, null: false, default: 1
    end

    create_table :venues do |t|
      t.references :event, null: false
      t.string :name
      t.string :postcode
    end

    create_join_table :events, :skills
    create_join_table :events, :volunteers
  end
end
