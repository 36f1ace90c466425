# frozen_string_literal: true

RSpec.describe "Audited" do
  with_tables do
    create_table :audits do |t|
      t.references :auditable, :associated, :user, polymorphic: true
      t.string :username, :action, :comment, :remote_address, :request_uuid
      t.text :audited_changes
      t.integer :version, default: 0
      t.datetime :created_at
    end
    create_table(:payees) { |t| t.string :name, :iban }
  end

  before do
    model("Payee") { audited }.create!(name: "Ada", iban: "NL91ABNA0417164300")
    register_on(Audited::Audit, as: "Audit") { config.filters = false }
  end

  def reads = [query("Audit"), show("Audit", id: Audited::Audit.sole.id, text: true)].to_json

  it "keeps its copies of records secret until they are revealed" do
    expect(reads).to include('"action":"create"').and exclude("NL91")
    expect(query("Audit", q: { audited_changes_cont: "NL" })).to fail_with(:invalid_arguments)

    register_on(Audited::Audit, as: "Audit") { mcp reveal: %i[audited_changes] }
    expect(reads).to include("NL91ABNA0417164300")
  end
end
