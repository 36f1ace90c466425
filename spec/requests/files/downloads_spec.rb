# frozen_string_literal: true

require "app_helper"

RSpec.describe "A file that goes out" do
  let(:pdf) { "%PDF".b + Random.new(1).bytes(700_000) }

  def sending(content, mcp = {}, **options)
    probe_action(**mcp) do
      resource.increment!(:hours) unless mcp[:read_only]
      send_data content, filename: "invoice.pdf", **options
    end
  end

  def blocks = JSON.parse(response.body).dig("result", "content")

  it "is a link, and no binary is embedded" do
    sending(pdf, filename: "résumé 1.pdf")
    freeze_time
    file = probe["file"]

    expect(blocks.pluck("type")).to eq(%w[text])
    expect(file).to match("name" => "résumé 1.pdf", "type" => "application/pdf", "bytes" => pdf.size,
                          "url" => %r{\Ahttp://www.example.com/mcp/files/\w+\z}, "expires_at" => 15.minutes.from_now.utc.iso8601)
    expect(fetch_file(file)).to eq(pdf)
    expect(calls.last.effects.to_json).to match(/writes\W+1\b/)
  end

  it "keeps every byte, whatever the size and the first bytes" do
    contents = ["", '{"_rails":{"message":"eA==","exp":null,"pur":null}}', *[262_143, 262_144, 262_145, 6_000_000].map { |n| "\xFF".b * n }]
    probe_action(params: { n: { type: :integer } }) { send_data contents[params[:n].to_i], filename: "a.bin" }

    expect(contents.each_index.map { |n| fetch_file(probe(n:)["file"]) == contents[n].b }).to all(be(true))
  end

  it "is encrypted with its name, and opens after the app's secret is rotated" do
    sending("PLAIN" * 100, filename: "ada-lovelace.pdf")
    file = probe["file"]
    rows = [stored_files, file_chunks].flat_map { |all| all.flat_map { |row| row.attributes.values } }.join
    generators = internal(:Signature).key_generators
    allow(internal(:Signature)).to receive(:key_generators).and_return([Rails.application.key_generator("new")])
    lost = fetch_file(file)
    allow(internal(:Signature)).to receive(:key_generators).and_return([Rails.application.key_generator("new"), *generators])

    expect(rows).to exclude("PLAIN", ["PLAINP"].pack("m0"), "lovelace")
    expect([lost, fetch_file(file)]).to eq([404, "PLAIN" * 100])
  end

  it "is not served with its pieces out of order" do
    sending(pdf)
    file = probe["file"]
    first, second = file_chunks.first(2)
    first.update!(data: second.data)

    expect(fetch_file(file)).to eq(404)
  end

  it "opens for an OAuth grant's later access token" do
    configure oauth: true
    sending(pdf)
    sign_in admin
    tokens = connect
    file = probe(token: tokens["access_token"])["file"]

    expect(fetch_file(file, token: refresh(tokens)["access_token"]) == pdf).to be(true)
  end

  it "has its text only if all of it fits" do
    probe_action(params: { n: { type: :integer } }) { send_data "é\"\n" * params[:n].to_i, filename: "a.csv" }
    small, large = [7000, 7500].map { |n| probe(n:) }

    expect(small).to exclude("truncated").and include("file" => include("text" => "é\"\n" * 7000))
    expect(large).to exclude("truncated").and include("file" => exclude("text"))
    expect(fetch_file(large["file"])).to eq(("é\"\n" * 7500).b)
  end

  it "embeds an image only if it is small" do
    probe_action(params: { n: { type: :integer } }) { send_data "\x89".b * params[:n].to_i, filename: "a.png" }

    expect(probe(n: 3).then { blocks.last }).to eq("type" => "image", "mimeType" => "image/png", "data" => "iYmJ")
    expect(probe(n: 300_000).then { blocks.size }).to eq(1)
  end

  it "has no secret behind its link either, and says that it was filtered" do
    on_volunteers { mcp hide: :name }
    volunteer.update!(name: "Hidden Name")
    probe_action(params: { as: {} }) do
      text = params[:as] == "json" ? { api_token: "t0ps3cret", pad: "x" * 1_200_000 }.to_json : "\xE9,#{resource.name}\n".b * 90_000
      send_data text, filename: "#{resource.name}.#{params[:as]}"
    end
    csv, json = %w[csv json].map { |as| call("volunteer_probe", { id: volunteer.id, as: }) }

    expect(csv).to include("note" => /replaced by \[FILTERED\]/, "file" => include("name" => "[FILTERED].csv"))
    expect(fetch_file(csv["file"]) == "\xE9,[FILTERED]\n".b * 90_000).to be(true)
    expect(JSON.parse(fetch_file(json["file"]))["api_token"]).to eq("[FILTERED]")
  end

  describe "its link" do
    before { sending(pdf) }

    let!(:file) { probe["file"] }

    it "opens for its token alone, at its own host" do
      elsewhere = { "url" => file["url"].sub("www.", "other.") }

      expect([fetch_file(file, token: token_for(admin)), fetch_file(file, token: "wrong"), fetch_file(elsewhere)]).to eq([404, 401, 404])
      expect(%w[dl_0 %00 %FF].map { |key| fetch_file({ "url" => "/mcp/files/#{key}" }) }).to all(be_between(400, 404))
      expect(fetch_file(file)).to eq(pdf)
    end

    it "opens in its user's session alone, after a sign-in" do
      expect([fetch_file(file, token: nil), response.location]).to match([302, %r{/admin/login}])
      sign_in admin
      expect(fetch_file(file, token: nil)).to eq(pdf)
      stored_files.update_all(place: "other.example.com/mcp")
      expect(fetch_file(file, token: nil)).to eq(404)
      stored_files.update_all(place: "www.example.com/mcp")
      reset!
      sign_in AdminUser.create!(email: "second@example.com", password: "password", role: admin.role)
      expect([fetch_file(file, token: nil), page_text]).to match([404, /lapsed, or is not yours/])
    end

    { "it has lapsed" => -> { travel 901 }, "its token is revoked" => -> { token_record.revoke! },
      "its token is deleted" => -> { token_record.delete },
      "the password has changed" => -> { %w[another1 password].each { |password| admin.update!(password:) } } }.each do |event, happen|
      it "opens for nobody once #{event}" do
        instance_exec(&happen)
        sign_in admin

        expect([fetch_file(file, token: nil), fetch_file(file)]).to match([404, eq(401).or(eq(404))])
      end
    end

    it "opens where a GET may not write, as with a read replica" do
      travel 61

      expect(ActiveRecord::Base.while_preventing_writes { fetch_file(file) }).to eq(pdf)
    end

    it "is pruned once it has lapsed" do
      prune = -> { internal(:Tasks).prune(older_than: nil).then { [stored_files.count, file_chunks.count] } }

      expect([prune.call, travel(901).then { prune.call }]).to eq([[1, 3], [0, 0]])
    end
  end

  it "stays under the account in its path, coming in too" do
    sending(pdf)
    sign_in admin
    draw_routes do
      scope(":account") do
        mount ActiveadminMcp::Engine => "/mcp", as: :account_mcp
        ActiveAdmin.routes(self)
      end
    end
    file = call("volunteer_probe", { id: volunteer.id }, path: "/north/mcp")["file"]
    upload = request_upload(path: "/north/mcp")
    south, south_upload = [file, upload].map { |one| one.transform_values { |value| value.to_s.sub("/north/", "/south/") } }

    expect([default_token, nil].flat_map { |token| [fetch_file(file, token:) == pdf, fetch_file(south, token:)] }).to eq([true, 404] * 2)
    expect([get(south_upload["page_url"]), get(upload["page_url"])]).to eq([404, 200])
    expect([put_upload(south_upload, "a"), put_upload(upload, "a")]).to eq([404, 200])
  end

  it "opens in its user's session when it was made without a token, as over stdio" do
    sending(pdf)
    AdminChanges.settle
    file = Object.new.extend(ActiveadminMcp::TestHelper).mcp_call("volunteer_probe", { id: volunteer.id }, as: admin)["file"]
    host! URI(file["url"]).host
    sign_in admin

    expect([fetch_file(file, token: nil) == pdf, fetch_file(file)]).to eq([true, 404])
  end

  it "cannot inject a header or run in the admin's origin" do
    probe_action do
      headers["Content-Disposition"] = "inline; filename*=UTF-8''..%2Fa%22%0D%0ASet-Cookie%3A%20x%3D1%E2%80%AE.html"
      render body: "<script>alert(1)</script>", content_type: "text/html"
    end
    file = probe["file"]
    sign_in admin

    expect(file).to include("name" => "a\" Set-Cookie: x=1 .html").and exclude("text")
    [default_token, nil].each do |token|
      expect(fetch_file(file, token:)).to eq("<script>alert(1)</script>")
      expect(response.headers.to_h.transform_keys(&:downcase))
        .to include("content-type" => "application/octet-stream", "x-content-type-options" => "nosniff", "cache-control" => /no-store/,
                    "content-security-policy" => /\Asandbox;/, "content-disposition" => /\Aattachment; filename="a%22 Set[^\r\n]+\z/)
    end
  end

  it "is kept outside the app's transaction" do
    sending(pdf, { read_only: true })
    configure around_call: ->(*, &work) { ActiveRecord::Base.transaction { work.call.then { raise ActiveRecord::Rollback } } }

    expect(fetch_file(probe["file"])).to eq(pdf)
  end

  it "has no link in a dry run" do
    sending("a,b", { dry_run: true }, filename: "a.csv")

    expect(probe(dry_run: true)["file"])
      .to match("name" => "a.csv", "type" => "text/csv", "bytes" => 3, "text" => "a,b", "note" => /dry run/)
    expect([runs, stored_files.count]).to eq([0, 0])
  end

  it "is replayed with its link only while that opens" do
    sending(pdf)
    first, again = Array.new(2) { probe(idempotency_key: "k") }
    travel 901

    expect(again).to eq(first.merge("replayed" => true))
    expect(probe(idempotency_key: "k")["file"]).to match(first["file"].slice("name", "type", "bytes").merge("note" => /lapsed/))
    expect(runs).to eq(1)
  end

  describe "past what a token may hold" do
    before { stub_const("#{internal(:StoredFile)}::MOST_LIVE_BYTES", 1_000_000) }

    it "still tells what the action did, until others have lapsed" do
      sending(pdf)

      expect(probe["file"]).to include("url")
      expect(probe).to be_done.and include("file" => include("note" => /250 MB/).and(exclude("url")))
      expect([runs, file_chunks.count, probe(token: token_for(admin))["file"].key?("url")]).to eq([2, 3, true])
      travel 901
      expect(probe["file"]).to include("url")
    end

    it "refuses a read" do
      sending(pdf * 2, { read_only: true })

      expect([probe, file_chunks.count]).to match([fail_with(:too_large), 0])
    end
  end

  describe "from Active Storage" do
    let(:event) { Event.create!(team: volunteer.team, title: "Fair") }

    before { event.poster.attach(io: StringIO.new(pdf), filename: "poster.pdf") }

    it "is read from the blob that an action redirects to" do
      probe_action(params: { by: {} }) do
        ActiveStorage::Current.url_options = { host: request.host }
        blob = Event.last.poster.blob
        redirect_to({ "blob" => rails_blob_path(blob), "proxy" => rails_storage_proxy_url(blob), "disk" => blob.url,
                      "cloud" => "https://bucket.example.com/#{blob.key}?signature=1" }.fetch(params[:by]), allow_other_host: true)
      end
      results = %w[blob proxy disk cloud].map { |by| probe(by:) }

      expect(results).to all(exclude("redirect_to").and(include("file" => include("name" => "poster.pdf", "type" => "application/pdf"))))
      expect(results.map { |result| fetch_file(result["file"]) == pdf }).to all(be(true))
    end

    it "comes with the address under redirect: true" do
      probe_action(redirect: true) { redirect_to rails_blob_path(Event.last.poster) }

      expect(probe).to include("redirect_to" => %r{/blobs/redirect/}, "file" => include("url"))
    end

    it "is not read for an address that only names a blob" do
      probe_action(params: { to: {} }) { redirect_to params[:to] }

      expect(["/x/#{event.poster.key}", "/rails/active_storage/blobs/redirect/#{event.poster.blob.id}/a.pdf"].map { |to| probe(to:) })
        .to all(include("redirect_to").and(exclude("file")))
    end

    it "is an attachment of show where the page links to it, and is not copied" do
      event.photos.attach(%w[a b].map { |name| { io: StringIO.new(name), filename: "#{name}.txt" } })
      expect(show("Event", id: event.id)).to exclude("attachments")
      on_events { show { attributes_table_for(resource) { row(:photos) { |one| link_to "First", url_for(one.photos.first) } } } }
      attachments = show("Event", id: event.id)["attachments"]

      expect(attachments).to match("photos" => [include("name" => "a.txt", "text" => "a", "bytes" => 1)])
      expect([fetch_file(attachments["photos"].first), file_chunks.count]).to eq(["a", 0])
    end

    it "is one under reveal:, until it is purged" do
      on_events { mcp reveal: :poster }
      poster = show("Event", id: event.id).dig("attachments", "poster")

      expect([mistakes, fetch_file(poster) == pdf, event.poster.purge.then { fetch_file(poster) }]).to eq([[], true, 404])
    end

    it "is none under hide:" do
      on_events do
        mcp hide: :poster
        show { div { link_to "Open", url_for(resource.poster) } }
      end

      expect(show("Event", id: event.id)).to include("record").and exclude("attachments")
    end
  end
end
