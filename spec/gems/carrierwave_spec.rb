# frozen_string_literal: true

require "carrierwave/orm/activerecord"

RSpec.describe "CarrierWave" do
  with_tables { create_table(:reports) { |t| [t.string(:name, :scan), t.timestamps] } }

  let(:folder) { Dir.mktmpdir }
  let(:blank) { Report.create!(name: "March") }
  let(:report) { Report.create!(name: "March", scan: Pathname(folder).join("scan.txt").tap { |path| path.write("One") }.open).reload }

  before do
    uploader = Class.new(CarrierWave::Uploader::Base) { def extension_allowlist = %w[txt] }
    uploader.root = folder
    model("Report") { mount_uploader :scan, uploader }
    register_on(Report) do
      permit_params :name, :scan, :scan_cache, :remove_scan
      inputs = { name: :string, scan: :file, scan_cache: :hidden, remove_scan: :boolean }
      form { |f| f.inputs { inputs.each { |name, as| f.input name, as: } } }
    end
  end

  after { FileUtils.remove_entry(folder) }

  it "stores an upload, and does not call it altered" do
    expect(edit(blank, scan: file("Two", "scan.txt")))
      .to include("updated" => %w[scan], "changes" => include("scan")).and exclude("altered")
    expect(blank.reload.scan.read).to eq("Two")
  end

  it "sees a file replaced by one of the same name and size" do
    expect(edit(report, scan: file("Two", "scan.txt")))
      .to include("updated" => %w[scan], "changes" => include("scan")).and exclude("altered")
    expect(report.reload.scan.read).to eq("Two")
  end

  it("uploads as the browser does") { expect_parity(blank, { scan: file("Two", "scan.txt") }) }

  it "keeps the file through an unrelated edit" do
    expect(expect_parity(report, { name: "April" })["changes"].keys).to contain_exactly("name", "updated_at")
    expect(report.reload.scan.read).to eq("One")
  end

  it "removes the file" do
    expect(edit(report, remove_scan: true)).to include("changes" => include("scan"))
    expect(report.reload.scan).to be_blank
  end

  it "saves nothing beside a file that the uploader rejects" do
    expect(expect_parity(report, { name: "April", scan: file("Two", "scan.exe") }))
      .to include("code" => "validation_failed", "details" => [/exe/])
  end

  it("takes back what it gave") { [expect_current_values_to_change_nothing(report), expect_read_values_to_change_nothing(report)] }

  it "creates" do
    expect(create("Report", attributes: { scan: file("New", "scan.txt") })).to include("created" => %w[scan]).and exclude("altered")
    expect(Report.sole.scan.read).to eq("New")
  end
end
