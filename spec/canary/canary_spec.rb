# frozen_string_literal: true

require_relative "clinic"
require_relative "tool_walk"

RSpec.describe "What a user's pages do not show", :slow do
  include_context "with a marked clinic"

  let(:log) { StringIO.new }
  let(:token) { token_for(admin, resources: guesses.keys) }
  let(:walk) { ToolWalk.new(guesses, guesses.to_h { |name, _| [name, name.constantize.ids.sort.values_at(0, 1, -1).uniq] }) }

  # Active Record's debug lines have whatever the app stores, as after a save in the browser.
  before do
    limits.calls_per_minute = nil
    Rails.logger.broadcast_to(logger = ActiveSupport::Logger.new(log, level: :info))
    undo << -> { Rails.logger.stop_broadcasting_to(logger) }
    sign_in admin
  end

  def markers(text) = text.scan(/canary-\w+|-yranac/i).uniq

  def gem_tables
    tables = ActiveRecord::Base.with_connection(&:tables).grep(/\Amcp_/)
    cells = tables.flat_map { |table| sql("SELECT * FROM #{table}") }.flatten.grep(String)
    (cells + cells.grep(/--/).filter_map { |cell| internal(:Cipher).decrypt(cell) }).join("\n")
  end

  # A call that waits is shown to its user, approved and sent again.
  def send_and_approve(name, arguments)
    reply = call(name, arguments, token:)
    expect(markers(response.body)).to be_empty, -> { "#{name} #{arguments.to_json} gave #{markers(response.body)}" }
    return reply unless reply["approval_url"] && name != "destroy"

    decide(reply, "Approve")
    expect(markers(page_text)).to be_empty
    send_and_approve(name, arguments)
  end

  # A filter on a hidden value would give it away letter by letter.
  def expect_no_oracle(name, arguments, reply)
    return unless arguments.to_json.include?('"canary"') && !reply.key?("code")

    other = call(name, JSON.parse(arguments.to_json.gsub('"canary"', '"canarz"')), token:)
    expect(other).to eq(reply), -> { "#{name} #{arguments.to_json} depends on a hidden value" }
  end

  it "is in no reply, log, page or table of the gem's, whichever tool is called with whichever argument" do
    offered = tools(token:)
    expect(markers(offered.to_json)).to be_empty

    working = offered.values.select do |tool|
      replies = []
      walk.each_call(tool) do |arguments|
        replies << send_and_approve(tool["name"], arguments)
        replies.last.tap { |reply| expect_no_oracle(tool["name"], arguments, reply) if tool.dig("annotations", "readOnlyHint") }
      end
      replies.any? { |reply| [nil, "approval_required", "refused"].include?(reply["code"]) }
    end
    get "/admin/mcp"

    expect(working.pluck("name")).to eq(offered.keys)
    expect([gem_tables, log.string, page_text, rake(:doctor, AS: admin.email).first].flat_map { |text| markers(text) }).to be_empty
  end

  it "is found by this search once it is revealed" do
    register_on(Patient) { mcp reveal: %i[ssn] }

    expect(markers(query("Patient", token:).to_json)).to include(/canary-ssn2/)
  end
end
