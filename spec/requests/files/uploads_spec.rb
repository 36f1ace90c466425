# frozen_string_literal: true

require "app_helper"

RSpec.describe "A file that comes in" do
  let(:bytes) { "a=%zz&{\r\n\0".b + Random.new(2).bytes(600_000) }
  let(:event) { Event.create!(team: volunteer.team, title: "Fair") }

  # Its body counts its runs, and describes the file that it was given.
  def file_action(**mcp)
    probe_action(params: { file: { type: :file, required: true } }, **mcp) do
      resource.increment!(:hours)
      file = params[:file]
      render json: [file.original_filename, file.content_type, Digest::MD5.file(file.path).hexdigest]
      File.delete(file.path)
    end
  end

  def md5(content) = Digest::MD5.hexdigest(content)

  describe "by PUT" do
    it "arrives whole under any Content-Type" do
      file_action
      ["application/x-www-form-urlencoded", "application/json", "text/csv; charset=x", "", "no type"].each do |type|
        upload = request_upload("../data.csv")

        expect([put_upload(upload, bytes, type), response.parsed_body["bytes"]]).to eq([200, bytes.size])
        expect(probe(file: upload.slice("upload"))["data"]).to eq(["data.csv", "text/csv", md5(bytes)])
      end
    end

    it "is taken once" do
      upload = request_upload

      expect(%w[first second].map { |content| put_upload(upload, content) }).to eq([200, 409])
      expect(edit(event, poster: upload.slice("upload")).then { event.reload.poster.download }).to eq("first")
    end

    it "keeps nothing of what is too large, a form, or cut short, and can then be sent again" do
      limits.upload_bytes = 10
      upload = request_upload
      raw = lambda do |content, length|
        env = Rack::MockRequest.env_for(upload["upload_url"], method: "PUT", input: content).merge("CONTENT_LENGTH" => length).compact
        Rails.application.call(env).tap { |answer| answer.last.close }.first
      end

      expect([put_upload(upload, "x" * 11), put_upload(upload, "--a--", "multipart/form-data; boundary=a")]).to eq([413, 415])
      expect([raw.call("x" * 11, nil), raw.call("x", "5"), file_chunks.count]).to eq([413, 400, 0])
      expect(raw.call("x" * 10, nil)).to eq(200)
    end

    it "counts toward what its token may hold" do
      stub_const("#{internal(:StoredFile)}::MOST_LIVE_BYTES", 10)

      expect([6, 5, 4].map { |size| put_upload(request_upload, "x" * size) }).to eq([200, 413, 200])
    end

    it "needs its whole URL, its host, a live token and the hour" do
      upload, late, revoked = Array.new(3) { request_upload }
      url = upload["upload_url"]
      wrong = [url[/[^?]*/], url.sub(/token=.*/, late["upload_url"][/token=.*/]), url.sub("www.", "other.")]

      expect(wrong.map { |one| put_upload({ "upload_url" => one }, "x") }).to all(eq(404))
      expect([get(url), put_upload(upload, "x"), travel(3601) { put_upload(late, "x") }]).to eq([405, 200, 404])
      expect(token_record.revoke!.then { put_upload(revoked, "x") }).to eq(404)
    end
  end

  it "is offered to a read token only where a read-only action takes a file" do
    reader = token_for(admin, scopes: "read")
    expect(request_upload(token: reader)).to be_an_unknown_tool
    probe_action(read_only: true, params: { file: { type: :file } }) { render json: [params[:file].read] }

    expect(probe(token: reader, file: uploaded("abc", token: reader))["data"]).to eq(%w[abc])
  end

  it "takes three spellings in an action and in a form, and none reaches the audit trail" do
    file_action
    text = "Zoë's private\r\nlist"
    [{ filename: "a.txt", text: }, { filename: "a.txt", base64: [text].pack("m"), text: "", upload: nil }, uploaded(text, "a.txt"),
     { filename: "a.txt", text: }.to_json, { filename: "a.txt", **uploaded(text, "b.bin") }].each do |file|
      event.poster.purge

      expect(probe(file:)["data"]).to eq(["a.txt", "text/plain", md5(text)])
      expect(edit(event, poster: file)).to include("updated" => %w[poster])
      expect(event.reload.poster.download).to eq(text.b)
    end
    expect(stored_text.b).to exclude("private", [text].pack("m0").first(12))
  end

  it "has the type that a browser gives its extension" do
    file_action
    types = %w[bank.XML a.gz a.wav a.jfif a.pdf a.mt9].map { |filename| probe(file: { filename:, text: "x" })["data"].second }

    expect(types).to eq(%w[text/xml application/gzip audio/wav image/jpeg application/pdf application/octet-stream])
  end

  it "goes into lists and nested params, and no other param becomes one" do
    probe_action(params: { import: { params: { files: { type: :array, items: :file } } }, other: { type: :object } }) do
      render json: [params[:import][:files].map { |one| [one.read, one.content_type] }, params[:other].class.name]
    end
    files = [{ filename: "a.csv", text: "" }, { content_type: "text/x-own", **uploaded("b") }]

    expect(probe(import: { files: }, other: files.first)["data"])
      .to eq([[["", "text/csv"], %w[b text/x-own]], "ActionController::Parameters"])
    expect(probe(import: { files: }, other: { "\0file" => "", **files.first })).to fail_with(:invalid_arguments, /NUL/)
  end

  it "refuses what is no file, by name, and runs nothing" do
    file_action
    { "https://example.com/a.csv" => /must be a file/, { url: "https://example.com/a.csv" } => /must be a file/,
      { filename: "a", text: "a", base64: "YQ==" } => /must be a file/, { filename: "a" } => /must be a file/,
      { filename: "a", base64: "%%" } => /not Base64/, { filename: "a\nb", text: "a" } => /filename/,
      request_upload.slice("upload") => /no file yet/, { upload: "upl_1" } => /does not have/,
      uploaded("a", token: token_for(admin)) => /does not have/ }.each do |file, problem|
      expect(probe(file:)).to fail_with(:invalid_arguments, /file .*#{problem}/)
      expect(edit(event, poster: file)).to fail_with(:invalid_arguments, /poster .*#{problem}/)
    end
    expect([runs, event.reload.poster.attached?]).to eq([0, false])
  end

  it "does not give away a tool that is hidden from its caller" do
    file_action
    change_namespace(authorization_adapter: adapter { |action, _| action != :probe })

    expect(probe(file: { upload: "upl_1" })).to be_an_unknown_tool
  end

  it "is not mistaken for params or attributes of the same names" do
    probe_action(params: { filename: {}, text: {} }) { head :ok }
    probe(filename: "a.txt", text: "Dear all")

    expect(calls.last.arguments.to_json).to include("Dear all")
  end

  it "is of no use at another host, or after an hour" do
    file_action
    file = uploaded("a")

    expect(call("volunteer_probe", { id: volunteer.id, file: }, path: "http://other.example.com/mcp")).to fail_with(:invalid_arguments)
    host! "www.example.com"
    expect([probe(file:), travel(3601) { probe(file:) }]).to match([be_done, fail_with(:invalid_arguments, /lapsed/)])
  end

  it "is a mistake where a browser could not send one" do
    on_volunteers do
      member_action(:look, mcp: { description: "A", params: { file: { type: :file } } }) { head :ok }
      batch_action(:load, mcp: { description: "B", params: { file: { type: :file } } }) { head :ok }
    end

    expect(mistakes).to include(/look: type: :file needs a verb/, /load: type: :file needs a verb/)
  end

  it "binds an approval to its content, and shows the person its name and size" do
    file_action(confirm: true)
    sign_in admin
    [[{ filename: "pay.csv", text: "one" }, { filename: "pay.csv", text: "two" }], %w[one two].map { |text| uploaded(text, "pay.csv") }]
      .each do |approved, other|
      asked = probe(file: approved)
      get asked["approval_url"]
      expect(page_text).to include("pay.csv", "3 bytes")
      press "Approve"

      expect([probe(file: other), probe(file: approved)]).to match([need_approval, include("data" => include(md5("one")))])
    end
  end

  it "serves every item of a plan, for as long as the plan is in use" do
    events = Array.new(3) { |n| Event.create!(team: volunteer.team, title: "Fair #{n}") }
    poster, unused = [bytes, "b"].map { |content| uploaded(content) }
    travel 50.minutes
    plan = plan_update("Event", { poster: }, ids: events.map(&:id))
    travel 50.minutes
    show_plan(plan)
    travel 50.minutes
    internal(:Tasks).prune(older_than: nil)

    expect(apply_plan(plan)).to have_applied(3)
    expect(events.map { |one| one.reload.poster.download == bytes }).to all(be(true))
    expect(edit(event, poster: unused)).to fail_with(:invalid_arguments, /lapsed/)
  end

  describe "on its page" do
    let(:upload) { request_upload("<b>list</b>.csv".delete("/")) }

    def drop(content)
      press "Upload", file: Rack::Test::UploadedFile.new(StringIO.new(content), "text/csv", original_filename: "mine.csv")
    end

    it "takes one file from its user, under that file's own name" do
      file_action
      limits.upload_bytes = 5
      expect([get(upload["page_url"]), response.location]).to match([302, %r{/admin/login}])
      sign_in admin
      get upload["page_url"]
      expect(page_text).to include("Spec is waiting for <b>list<b>.csv")

      expect([drop("123456").then { response.status }, page_text, file_chunks.count]).to match([413, /larger than 5 Bytes/, 0])
      expect(drop("12345").then { page_text }).to include("mine.csv (5 Bytes) has arrived")
      expect([put_upload(upload, "x"), probe(file: upload.slice("upload"))["data"]]).to eq([409, ["mine.csv", "text/csv", md5("12345")]])
    end

    it "is not there for another user" do
      sign_in AdminUser.create!(email: "second@example.com", password: "password", role: admin.role)

      expect([get(upload["page_url"]), page_text]).to match([404, /lapsed, or is not yours/])
    end
  end
end
