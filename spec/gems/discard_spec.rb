# frozen_string_literal: true

RSpec.describe "discard" do
  with_tables { create_table(:drafts) { |t| [t.string(:title), t.datetime(:discarded_at), t.timestamps] } }

  let(:draft) { Draft.create!(title: "Plan") }

  before do
    model("Draft") do
      include Discard::Model

      before_discard { throw :abort if title == "Pinned" }
    end
    register_on(Draft) do
      mcp destroy: true
      permit_params :title
      form { |f| f.inputs :title }
      scope :kept, default: true
      scope :discarded
      controller { def destroy_resource(draft) = draft.discard }
    end
  end

  it "is a success that keeps the row, which stays on another tab" do
    expect(destroy("Draft", id: draft.id)).to include("kept" => true, "changes" => include("discarded_at" => [nil, String]))
    expect(draft.reload).to be_discarded
    expect(ActiveadminMcp::Call.where(tool: "destroy").pluck(:outcome)).to eq(%w[ok])
  end

  it "is the same where the row leaves the admin's sight" do
    scope_by_default(Draft) { kept }

    expect(destroy("Draft", id: draft.id)).to include("kept" => true)
    expect(draft.reload).to be_discarded
  end

  it "is refused when the model declines" do
    draft.update!(title: "Pinned")

    expect(leaving_the_database_as_it_is { destroy("Draft", id: draft.id) }).to fail_with(:refused)
  end

  it "edits a discarded record, which stays so" do
    draft.discard!
    expect_parity(draft, { title: "Old plan" })
    expect(draft.reload).to be_discarded
  end
end
