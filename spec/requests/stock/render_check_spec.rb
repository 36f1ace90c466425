# frozen_string_literal: true

RSpec.describe "A page that was seen to render" do
  include_context "with a stock admin"

  before do
    change_schema { |connection| connection.add_column(:admin_users, :cleared_at, :datetime) }
    AdminUser.reset_column_information
    undo << -> { AdminUser.reset_column_information }
    undo << -> { change_schema { |connection| connection.remove_column(:admin_users, :cleared_at) } }
    on_tickets do
      show { "Nothing" }
      csv { column :title }
      sidebar(:costs, only: :index) { current_admin_user.cleared_at.to_date.to_s }
    end
  end

  it "is tried again when a time that stands for a role is taken away" do
    ticket
    user = AdminUser.find(admin.id).tap { |found| found.update!(cleared_at: Time.current) }
    token = token_for(user)

    expect { user.update!(cleared_at: nil) }.to change { query("Ticket", token:)["records"].sole.key?("cost") }.from(true).to(false)
  end
end
