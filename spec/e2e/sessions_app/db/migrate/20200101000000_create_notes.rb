# frozen_string_literal: true

class CreateNotes < ActiveRecord::Migration[7.2]
  def change = create_table(:notes) { |t| t.string :title, :signer }
end
