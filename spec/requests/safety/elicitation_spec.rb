# frozen_string_literal: true

RSpec.describe "Confirmation through elicitation" do
  let(:yes) { { action: "accept", content: { ok: true } } }

  def ask(state: nil, answer: nil, elicitation: {}, token: default_token, **arguments)
    meta = { "io.modelcontextprotocol/protocolVersion" => Client::MODERN,
             "io.modelcontextprotocol/clientCapabilities" => { elicitation: }.compact }
    params = { name: "volunteer_probe", arguments: { id: volunteer.id, **arguments }, _meta: meta, requestState: state,
               inputResponses: answer && { confirm: answer } }
    reply = modern_rpc("tools/call", params.compact, token:)
    reply["error"] || reply.dig("result", "content", 0, "text")&.then { |text| JSON.parse(text) } || reply["result"]
  end

  def be_a_question = include("resultType" => "input_required", "requestState" => be_a(String))

  def be_stale = include("code" => -32_602, "message" => /requestState/)

  def text_of(question) = question.dig("inputRequests", "confirm", "params", "message")

  context "with confirm: true" do
    before { counting_action(confirm: true) }

    it "asks, and runs once on a yes" do
      question = ask(note: "a\nb: c")
      expect([question, runs]).to match([be_a_question, 0])
      expect(text_of(question).lines(chomp: true))
        .to eq(["Probe (volunteer_probe)", "Records: Volunteer 1 (Volunteer ##{volunteer.id})",
                %(id: "#{volunteer.id}"), 'note: "a\nb: c"'])

      answers = Array.new(2) { ask(state: question["requestState"], answer: yes, note: "a\nb: c") }
      expect([*answers, runs]).to match([be_done, be_stale, 1])
    end

    it "refuses a used state even where the body changed nothing" do
      state = ask["requestState"]
      ask(state:, answer: yes)
      volunteer.update_columns(volunteer.attributes.slice("hours", "updated_at"))

      expect([ask(state:, answer: yes), runs]).to match([be_stale, 0])
    end

    [{ action: "decline" }, { action: "cancel" }, { action: "accept", content: { ok: false } }].each do |no|
      it "sends #{no} to the approval page, and the same state cannot then say yes" do
        state = ask["requestState"]
        declined = ask(state:, answer: no)
        expect([declined, ask(state:, answer: yes), runs]).to match([need_approval, be_stale, 0])

        sign_in admin
        decide(declined, "Approve")
        expect([ask, runs]).to match([be_done, 1])
      end
    end

    it "asks again where the answer has no state, or the state no answer" do
      state = ask["requestState"]

      expect([ask(answer: yes), ask(state:), ask(state:, answer: { action: "accept" })]).to all(be_a_question)
      expect([runs, ask(state:, answer: yes)]).to match([0, be_done])
    end

    it "refuses a state that is forged, or is another call's" do
      state = ask(note: "a")["requestState"]
      forged = [state.sub(/.\z/) { |last| last == "0" ? "1" : "0" }, state.chop, "", "x" * 5000, "\0", 7, { a: 1 }]

      expect(forged.map { |one| ask(state: one, answer: yes, note: "a") }).to all(be_stale)
      expect([ask(state:, answer: yes, note: "b"), ask(state:, answer: yes, note: "a", id: outsider.id),
              ask(state:, answer: yes, note: "a", token: token_for(admin))]).to all(be_stale)
      expect([runs, ask(state:, answer: yes, note: "a")]).to match([0, be_done])
    end

    it "refuses a state after 15 minutes" do
      state = ask["requestState"]
      travel 16.minutes

      expect([ask(state:, answer: yes), runs]).to match([be_stale, 0])
    end

    it "asks again when the record changed before the answer" do
      state = ask["requestState"]
      volunteer.update_column(:name, "Changed")
      again = ask(state:, answer: yes)

      expect([again, text_of(again), runs]).to match([be_a_question, /Changed/, 0])
    end

    it "lets no yes overrule a Reject in the admin" do
      state = ask["requestState"]
      sign_in admin
      decide(ask(elicitation: nil), "Reject")

      expect([ask(state:, answer: yes), runs]).to match([fail_with(:not_permitted), 0])
    end

    it "uses the page for a client without forms, an older revision or a long call" do
      expect([ask(elicitation: nil), probe, ask(note: "x" * 5000)]).to all(need_approval)
      expect(ask(elicitation: { form: {}, url: {} })).to be_a_question
    end

    it "keeps from the client a name that only: does not cover" do
      on_volunteers { mcp only: %i[status] }

      expect(text_of(ask)).to exclude("Volunteer 1")
    end

    it "names a record as its decorator does" do
      stub_const("MaskDecorator", Class.new(Draper::Decorator) { define_method(:display_name) { "V." } }).delegate_all
      on_volunteers { decorate_with MaskDecorator }

      expect(text_of(ask)).to include("Records: V. (Volunteer").and exclude("Volunteer 1")
    end

    it "gives no name that holds a hidden value, however short" do
      on_volunteers { mcp hide: %i[name] }
      volunteer.update!(name: "Al")

      expect(text_of(ask)).to include("Records: Volunteer ##{volunteer.id}\n")
    end
  end

  context "when the client can open a page" do
    let(:opened) { { action: "accept" } }
    let(:elicitation) { { form: {}, url: {} } }

    def page_of(question) = question.dig("inputRequests", "confirm", "params").then { |params| params["url"] if params["mode"] == "url" }

    { "Approve" => 1, "Reject" => 0 }.each do |button, count|
      it "has it open the approval's, and goes by the #{button} that was pressed there" do
        counting_action(confirm: :in_admin)
        question = ask(elicitation:)
        expect([text_of(question), page_of(question)]).to eq(["This needs your approval in the admin: Probe", probe["approval_url"]])

        sign_in admin
        decide({ "approval_url" => page_of(question) }, button)
        expect([ask(elicitation:, answer: opened), runs]).to match([count == 1 ? be_done : fail_with(:not_permitted), count])
      end
    end

    [true, :in_admin].each do |confirm|
      it "takes no answer for an approval under confirm: #{confirm.inspect}, and asks once for each call" do
        counting_action(confirm:)
        url = page_of(ask(elicitation: { url: {} }))
        answers = [opened, yes, { action: "decline" }, { action: "cancel" }].map { |answer| ask(elicitation: { url: {} }, answer:) }

        expect(answers).to all(need_approval.and(include("approval_url" => url)))
        expect([runs, approvals.sole.state, page_of(ask(elicitation: { url: {} }))]).to eq([0, "pending", url])
      end
    end

    it "keeps the form for confirm: true, unless the call is too long for it, and opens nothing after a no" do
      counting_action(confirm: true)
      form = ask(elicitation:)

      expect([page_of(form), ask(elicitation:, state: form["requestState"], answer: { action: "decline" })]).to match([nil, need_approval])
      expect(page_of(ask(elicitation:, note: "x" * 5000))).to include("/admin/mcp/approval")
    end

    it "opens a plan's" do
      counting_action(confirm: :in_admin)
      plan = plan_changes("volunteer_probe", ids: [volunteer.id])
      meta = { "io.modelcontextprotocol/protocolVersion" => Client::MODERN,
               "io.modelcontextprotocol/clientCapabilities" => { elicitation: } }
      apply = ->(**more) { modern_rpc("tools/call", { name: "apply_plan", arguments: plan.slice("plan"), _meta: meta, **more })["result"] }
      url = page_of(apply.call)
      expect([apply.call(inputResponses: { confirm: yes }).to_json, runs]).to match([/approval_required/, 0])

      sign_in admin
      decide({ "approval_url" => url }, "Approve")
      expect([apply.call(inputResponses: { confirm: opened })["structuredContent"], runs]).to match([have_applied(1), 1])
    end
  end

  it "never asks the client for :in_admin" do
    counting_action(confirm: :in_admin)
    asked = ask(answer: yes)
    state = approvals.sole.generate_token_for(:elicitation)

    expect([asked, ask(state:, answer: yes), runs]).to match([need_approval, be_stale, 0])
  end
end
