# frozen_string_literal: true

RSpec.describe "A hidden value that is reached indirectly" do
  with_tables do
    create_table(:clubs) { |t| t.string :name }
    create_table :members do |t|
      t.references :club
      t.string :name, :phone, :salary
      t.boolean :restricted, default: false
      t.json :extras
    end
    create_table :revisions do |t|
      t.references :item, polymorphic: true
      t.string :event, :whodunnit
      t.text :object, :object_changes
      t.datetime :created_at
    end
  end

  let(:ada) { Member.create!(name: "Ada", phone: "0612345678", extras: { mobile: "0612345678" }, club: Club.create!(name: "Chess")) }

  before do
    model("Revision") { include PaperTrail::VersionConcern }
    model("Club") { has_many :members }
    model("Member") do
      belongs_to :club, optional: true
      attribute :extras, :json # MariaDB keeps it as text.
      store_accessor :extras, :mobile
      ransacker(:dial) { Arel.sql("replace(phone, ' ', '')") }
      define_method(:pretty) { @pretty ||= phone.scan(/../).join(" ") }
      define_method(:to_label) { "#{name} (#{pretty})" }
      define_singleton_method(:ransackable_attributes) { |*| [*column_names, "dial"] }
    end
  end

  cells = -> { query("Member", fields: %w[display]) }
  text = -> { show("Member", id: ada.id, text: true)["text"] }
  {
    "a cell that plucks it" => [:Club, -> { index { column("Call") { |club| club.members.pluck(:phone).join } } }, -> { query("Club") }],
    "a second cell that has it memoized" => [:Member, -> { index { column("A", &:pretty) && column("B", &:pretty) } }, cells],
    "a cell that reads a store's key" => [:Member, -> { index { column("A") { |one| one.mobile.scan(/../).join(" ") } } }, cells],
    "a row whose condition has memoized it" => [:Member, -> { show { attributes_table_for(resource) { row(:pretty) if resource.pretty } } },
                                                -> { show("Member", id: ada.id, fields: %w[display]) }],
    "a sidebar" => [:Member, -> { show { para "Hello" } && sidebar("Call", only: :show) { para resource.pretty } }, text],
    "a page's own paragraph" => [:Member, -> { show { para resource.pretty } }, text],
    "a choice's label" => [:Club, -> { permit_params(member_ids: []) && form { |f| f.inputs { f.input :members } } },
                           -> { describe_form("Club") }],
    "suggestions that pluck it" => [:Club, lambda {
      collection_action(:call, mcp: { description: "x", params: { to: { suggestions: -> { Member.pluck(:phone) } } } }) { head :ok }
    }, -> { properties("club_call") }],
    "a ransacker" => [:Member, -> { filter :dial, as: :string }, -> { query("Member", q: { dial_start: "0612" }, fields: %w[name]) }]
  }.each do |way, (owner, declare, read)|
    { true => "is not given by", false => "is given, once it is not hidden, by" }.each do |hidden, words|
      it "#{words} #{way}" do
        register_on(Member) { mcp hide: hidden ? %i[phone mobile] : [] }
        register_on(owner.to_s.constantize) { instance_exec(&declare) }
        ada
        replies = Array.new(2) { instance_exec(&read).to_json.match?(way == "a ransacker" ? /Ada/ : /06 ?12 ?34/) }

        expect(replies).to all(eq(!hidden))
      end
    end
  end

  it "leaves the rest of a page's text" do
    register_on(Member) { mcp(hide: %i[phone]) && show { panel("Name") { resource.name } && panel("Call") { para resource.pretty } } }

    expect(show("Member", id: ada.id, text: true)["text"]).to include("Name").and exclude("06 12")
  end

  it "is not given from a stored copy that a page draws" do
    Member.has_paper_trail on: :update, versions: { class_name: "Revision" }
    register_on(Member) { show { resource.versions.each { |version| para version.changeset.to_json } } }
    register_on(Revision) { show { panel("Before") { pre resource.object } } }
    ada.update!(phone: "0699999999")
    texts = [show("Member", id: ada.id, text: true), show("Revision", id: Revision.sole.id, text: true)].pluck("text")

    expect(texts).to all(be_present.and(exclude("0612345678")))
  end

  it "is not given where a sidebar refuses that one record" do
    register_on(Member) do
      actions :index, :show
      index(download_links: false) { column :name }
      sidebar(:notes, only: :show) { raise ActiveAdmin::AccessDenied.new(nil, :read, resource) if resource.restricted? }
    end
    closed = Member.create!(name: "Bea", phone: "0", restricted: true, salary: "77777")

    expect(show("Member", id: ada.id)["record"]).to include("salary")
    expect([show("Member", id: closed.id), query("Member")].to_json).to exclude("77777")
  end
end
