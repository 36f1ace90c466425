# frozen_string_literal: true

# A block stands where the tool would, so that the harness is seen to catch each kind of wrong save and wrong reply.
RSpec.describe "The parity harness" do
  with_tables do
    create_table :memos do |t|
      t.string :title, :note, :language
      t.boolean :pinned, :sent
      t.datetime :due_at
      t.json :settings
      t.timestamps
    end
    create_table(:receipts) { |t| t.string :title }
  end

  let(:settings) { { "rows" => 10, "beta" => true } }
  let(:memo) { Memo.create!(title: "Old", due_at: Time.utc(2030, 1, 2, 3, 4, 5), settings:) }
  let(:reply) { { "updated" => %w[title], "changes" => { "title" => %w[Old New] } } }

  before do
    model("Receipt")
    model("Memo") do
      attribute :settings, :json
      store_accessor :settings, :rows
      attr_accessor :reason

      validates :title, presence: true
      before_save { self.sent = false if reason }
      after_save { Receipt.create!(title:) if reason }
    end
    register_on(Memo) do
      permit_params :title, :note, :pinned, :due_at, :rows, :reason
      form { |f| f.inputs { [f.input(:due_at, start_year: 2030, end_year: 2030), %i[title note pinned rows reason].each { f.input _1 }] } }
    end
  end

  def problems(saved, answer = reply, given: { title: "New" }, **options)
    parity(memo, given, **options) { Memo.find(memo.id).update!(saved) && answer }.last
  end

  it "lets a save keep nil, seconds and the types in JSON, and rewinds ids for it" do
    expect(problems({ title: "New", reason: "" })).to eq([])
    expect(memo.reload).to have_attributes(note: nil, pinned: nil, due_at: have_attributes(sec: 5), settings:)
  end

  it "catches what a dropped virtual field would have caused" do
    expect(problems({ title: "New" })).to contain_exactly(/\Amemos\[\d+\]\.sent was nil/, /\Areceipts\[\d+\] was nil/)
  end

  it "catches a value that is neither the browser's nor the old one" do
    expect(problems({ title: "Other", reason: "", language: "en", settings: { "rows" => 10 } }))
      .to include(/\.title was "Old"/, /\.language was nil/, /\.settings was/)
  end

  it "does not excuse a value that the edit named" do
    expect(problems({ title: "New", reason: "" }, given: { title: "New", pinned: false })).to contain_exactly(/\.pinned was nil/)
  end

  it "holds a save to what is to be spared" do
    expect(problems({ title: "New", reason: "" }, spared: %w[receipts memos.sent])).to contain_exactly(/\Areceipts/, /\.sent/)
  end

  it "catches a reply that leaves out a change, or claims one" do
    expect(problems({ title: "New", reason: "", note: "" }, { "updated" => %w[title reason], "changes" => { "pinned" => [] } }))
      .to contain_exactly("title changed, but is not in changes", "note changed, but is not in changes",
                          "note changed unasked, but is not in also_changed", "reason is under updated, but did not change",
                          "pinned is in changes, but did not change")
  end

  it "catches a save that the browser could not make, and a refusal of one that it could" do
    expect(problems({ note: "x" }, given: { title: "" })).to contain_exactly(/was rejected/, /changed the database/)
    expect(problems({}, { "code" => "refused" })).to eq(["The browser saved this, and the tool did not"])
  end
end
