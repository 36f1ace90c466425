# frozen_string_literal: true

RSpec.describe "A writer of the app's that drops dependent records from a list" do
  with_tables do
    create_table(:clubs) { |t| t.string :name }
    create_table(:members) { |t| t.references(:club) && t.string(:name) }
  end

  def keep_only_bea(dependent, **mcp)
    model("Member") { belongs_to :club }
    model("Club") do
      has_many(:members, dependent:)
      define_method(:names) { members.map(&:name).join(", ") }
      define_method(:names=) { |text| self.members = Member.where(name: text.split(", ")) }
    end
    register_on(Member) { mcp(**mcp) }
    register_on(Club) { permit_params(:names) && form { |f| f.inputs { f.input :names } } }
    club = Club.create!(members: %w[Ada Bea].map { |name| Member.new(name:) })
    [edit(club, names: "Bea"), Member.count]
  end

  %i[destroy delete_all].each do |dependent|
    it "needs destroy: under dependent: :#{dependent}" do
      expect(keep_only_bea(dependent)).to match([fail_with(:invalid_arguments, /destroy: true/), 2])
    end
  end

  it "is refused where they need an approval" do
    expect(keep_only_bea(:destroy, destroy: true, confirm: %i[destroy])).to match([fail_with(:invalid_arguments, /approval/), 2])
  end

  it "deletes them where that is allowed" do
    expect(keep_only_bea(:destroy, destroy: true)).to match([include("updated" => %w[names]), 1])
  end
end
