# frozen_string_literal: true

require_relative "chromium"

RSpec.describe "The upload page, in Chromium", :process do
  include_context "with Chromium"

  let(:content) { Random.new(3).bytes(1_500_000) }
  let(:path) { Rails.root.join("tmp/summer-fair.jpg").tap { |file| file.binwrite(content) } }
  let(:upload) { request_upload("poster.jpg") }

  before do
    host!(URI(page.server_url).then { |url| "#{url.host}:#{url.port}" })
    page.visit upload.fetch("page_url")
    log_in admin
  end

  def drop(*texts)
    page.execute_script(<<~JS, texts)
      const dataTransfer = new DataTransfer();
      for (const text of arguments[0]) dataTransfer.items.add(new File([text], "dropped.csv"));
      document.querySelector(".mcp-drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    JS
  end

  def attached
    event = Event.create!(team: volunteer.team, title: "Fair")
    edit(event, poster: upload.slice("upload"))
    event.reload.poster.then { |poster| [poster.filename.to_s, Digest::MD5.hexdigest(poster.download)] }
  end

  it "sends a chosen file, and shows its progress" do
    page.driver.browser.network.emulate_network_conditions(upload_throughput: 500_000)
    page.attach_file "file", path
    page.assert_selector("progress") { |bar| bar[:value].to_f.between?(1, 99) }
    page.assert_text "summer-fair.jpg (1.43 MB) has arrived"

    expect(attached).to eq(["summer-fair.jpg", Digest::MD5.hexdigest(content)])
  end

  it "takes a dropped file, after saying why it refused others" do
    limits.upload_bytes = 5
    drop "123456"
    page.assert_selector "[role=alert]", text: "larger than 5 Bytes"
    drop "a", "b"
    page.assert_selector "[role=alert]", text: "Choose one file"
    expect(file_chunks.count).to eq(0)
    drop "12345"
    page.assert_text "dropped.csv (5 Bytes) has arrived"

    expect(attached).to eq(["dropped.csv", Digest::MD5.hexdigest("12345")])
  end
end
