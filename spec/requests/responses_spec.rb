# frozen_string_literal: true

RSpec.describe "What an action answers" do
  def run(**mcp, &)
    probe_action(read_only: true, **mcp, &)
    call("volunteer_probe", id: volunteer.id)
  end

  def result_text = JSON.parse(response.body).dig("result", "content", 0, "text")

  it "gives JSON as data, in the format asked for, with every digit" do
    result = run(format: :json) { respond_to { |format| format.json { render json: '{"n":12345678901234567890.50}' } } }

    expect(result).to include("status" => 200, "rendered" => true, "data" => Hash)
    expect(result_text).to include('"data":{"n":12345678901234567890.50}')
  end

  it "says so when the JSON is broken" do
    expect(run { render json: "{oops" }).to exclude("data").and include("data_error" => /not valid JSON/)
  end

  it "gives a text download as a file" do
    volunteer.update!(name: "Zoë, Z")

    expect(call("volunteer_hours_report")["file"])
      .to include("name" => "hours.csv", "type" => "text/csv", "bytes" => 23, "text" => "name,hours\n\"Zoë, Z\",0\n")
  end

  it "reads a file that is sent from disk" do
    expect(run { send_file __FILE__, type: "text/plain" }.dig("file", "text")).to eq(File.read(__FILE__))
  end

  it "sees what a streamed body does" do
    probe_action do
      headers["Content-Type"] = "text/csv"
      self.response_body = Enumerator.new { |out| out << "a\n" << (resource.update!(hours: 3) && "b\n") }
    end

    expect(call("volunteer_probe", id: volunteer.id))
      .to be_done.and include("file" => include("name" => "probe.csv", "text" => "a\nb\n"), "effects" => include("writes" => 1))
  end

  it "cuts an oversized result of a write, and still tells what happened" do
    probe_action { resource.update!(hours: 1) && render(json: Array.new(5000) { |n| { n:, text: "é\"" * 10 } }) }
    result = call("volunteer_probe", id: volunteer.id)

    expect(result).to be_done.and include("truncated" => [{ "field" => "data" }], "effects" => include("writes" => 1))
    expect(result_text.bytesize).to be_between(44_000, 45_000)
    expect(result["data"].last).to include("text" => "é\"" * 10)
  end

  describe "a page" do
    it "is never returned as HTML or JavaScript" do
      expect(run { render :show }).to include("rendered" => true).and exclude("text", "file")
      on_volunteers do
        collection_action(:script, mcp: { description: "JS", tool_name: "script", format: :js }) { render js: "$('<b>')" }
      end
      expect(call("script")).to include("rendered" => true).and exclude("text", "file")
    end

    it "comes as Markdown under text: true, with tables and without the menus" do
      volunteer.warnings.create!(issued_by: admin, severity: "low", reason: "a | b\n<b>[x](y)")
      on_volunteers { sidebar("Help") { "Sidebar words" } }
      text = run(text: true) { render params[:action] = "show" }["text"]

      expect(text).to include("| Name | #{volunteer.name} |", "[Kitchen](/admin/teams/kitchen)", "### Warnings")
      expect(text).to include("| Created At | Severity | Category | Reason |\n| --- | --- | --- | --- |\n")
      expect(text).to include('| a \| b \<b>\[x](y) |')
      expect(text).not_to match(/Dashboard|Sidebar words|Logout|Sign out|<(div|script)/)
    end

    it "shows a form's labels and choices, but no hidden field" do
      on_volunteers do
        mcp_action :create_warning, http_verb: :get, tool_name: "warning_form", description: "Form", text: true, read_only: true
      end
      text = call("warning_form", id: volunteer.id)["text"]

      expect(text).to eq("#{volunteer.name}\n\n- Reason\n- Severity (choices: low, medium, high)\n- Category\n\nRecord warning")
    end
  end

  it "gives HTML that is nested in a flash as Markdown" do
    probe_action { redirect_to "/", flash: { notice: { detail: helpers.tag.p("Saved") } } }

    expect(call("volunteer_probe", { id: volunteer.id })["flash"]).to eq("notice" => { "detail" => "Saved" })
  end

  it "is compact text, whether it succeeds or fails" do
    [{ id: volunteer.id }, {}].each do |arguments|
      expect(JSON.generate(call("volunteer_flag", arguments))).to eq(result_text)
    end
  end

  it "leaves scripts, styles and hidden inputs out of a page's text" do
    page = %(<p>Seen</p><script>unseen()</script><style>.unseen {}</style><input type="hidden" name="a" value="unseen">)
    expect(run(text: true) { render html: page.html_safe }["text"]).to eq("Seen")
  end
end
