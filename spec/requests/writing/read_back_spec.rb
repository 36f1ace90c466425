# frozen_string_literal: true

RSpec.describe "What a write says that it took" do
  with_tables { create_table(:things) { |t| t.string :name } }

  let(:thing) { Thing.create! }

  before do
    model("Thing") { has_one_attached :scan }
    register_on(Thing) do
      permit_params :name, :scan
      form { |f| f.inputs { [f.input(:name), f.input(:scan, as: :file), li { number_field_tag :total }] } }
    end
  end

  it "does not include an input that nothing reads" do
    expect(edit(thing, name: "A", total: 5)).to include("updated" => %w[name], "unconfirmed" => %w[total])
    expect(create("Thing", attributes: { name: "B", total: 5 })).to include("created" => %w[name], "unconfirmed" => %w[total])
  end

  it "does not include a file that the app rejects" do
    Thing.define_method(:scan=) { |upload| super(upload) if upload.original_filename.end_with?(".pdf") }

    expect(edit(thing, name: "A", scan: file("one", "a.exe"))).to include("updated" => %w[name], "not_saved" => %w[scan])
    expect(thing.reload.scan).not_to be_attached
    expect(edit(thing, scan: file("one", "a.pdf"))).to include("updated" => %w[scan])
  end

  it "includes a file that replaces one of the same name and size" do
    edit(thing, scan: file("one"))

    expect(edit(thing, scan: file("two"))).to include("updated" => %w[scan], "changes" => include("scan")).and exclude("altered")
    expect(thing.reload.scan.download).to eq("two")
  end
end
