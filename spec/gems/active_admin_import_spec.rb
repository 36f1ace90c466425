# frozen_string_literal: true

RSpec.describe "active_admin_import" do
  with_tables { create_table(:authors) { |t| [t.string(:name), t.string(:town), t.timestamps] } }

  before do
    model("Author") { validates :name, presence: true }
    register_on(Author) do
      active_admin_import
      mcp_action :do_import, description: "Import authors from a CSV file", form: :import
    end
  end

  def import(text, **more) = call("author_do_import", attributes: { file: { filename: "authors.csv", text: }, **more })

  it "imports a file" do
    expect(action_fields("author_do_import")).to match("file" => include("type" => "file"))
    expect(import("Name,Town\nAda,London\nRené,Nîmes\n"))
      .to be_done.and include("flash" => { "notice" => /imported 2 authors/ }, "effects" => include("rows" => 2))
    expect(Author.pluck(:name, :town)).to eq([%w[Ada London], %w[René Nîmes]])
  end

  it "imports an upload" do
    expect(call("author_do_import", attributes: { file: uploaded("Name\nAda\n", "authors.csv") })).to be_done
    expect(Author.pluck(:name)).to eq(%w[Ada])
  end

  it "tells of the rows that it turned down" do
    expect(import("Name,Town\n,London\n")).to be_unconfirmed.and include("flash" => { "error" => /Failed to import 1 author/ })
    expect(Author.count).to eq(0)
  end

  it "tells why it drew its form again" do
    expect(call("author_do_import")).to fail_with(:validation_failed).and include("details" => [/select file/i])
  end

  it "is suggested with its form" do
    register_on(Author, as: "Writer") { active_admin_import }
    admin

    expect(rake(:suggest).first).to match(/^mcp_action :do_import, .*form: :import$/)
  end

  it "refuses the settings that its model would take and its form does not draw" do
    expect(import("Ada,London\n", csv_headers: %w[name town])).to be_refused_for(/csv_headers is not a field/)
    expect(Author.count).to eq(0)
  end
end
