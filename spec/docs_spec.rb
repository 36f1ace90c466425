# frozen_string_literal: true

RSpec.describe "The docs" do
  root = Pathname(__dir__).parent
  reference = root.join("docs/reference.md").read.split(/^## /).index_by { |section| section.lines.first.strip }

  # Each row of a section's tables, as the code spans in each of its cells.
  define_method(:rows) do |title|
    lines = reference.fetch(title).lines.grep(/\A\|/).drop(2).take_while { |line| !line.start_with?("|---") }
    lines.map { |line| line.split("|").drop(1).map { |cell| cell.scan(/`(\w+)`/).flatten } }
  end

  def documented(title) = rows(title).flat_map(&:first)

  def setters(object) = object.class.public_instance_methods(false).grep(/\w=\z/).map { |name| name.to_s.chop }

  # The core lists the right keys when it meets a wrong one.
  def known_keys = mistakes.join[/The keys are: (.*?)\./, 1].split(", ")

  it "list every setting and limit" do
    expect(documented("Settings")).to match_array(setters(ActiveadminMcp.config))
    expect(documented("Limits")).to match_array(setters(limits))
  end

  it "give each limit's default" do
    defaults = reference.fetch("Limits").scan(/^\| `(\w+)` \| ([\d,]+)/).to_h { |name, figure| [name, figure.delete(",").to_i] }

    expect(defaults).to eq(setters(limits).index_with { |name| ActiveadminMcp::Configuration.new.limits.public_send(name) })
  end

  it "list every key of a resource" do
    on_volunteers { mcp zzz: 1 }

    expect(documented("Resource keys")).to match_array(known_keys)
  end

  it "list every key of an action" do
    probe_action(zzz: 1) { head :ok }

    expect(documented("Action keys")).to match_array(known_keys - %w[kind])
  end

  it "list every key of a param" do
    probe_action(params: { note: { zzz: 1 } }) { head :ok }

    expect(documented("Param keys")).to match_array(known_keys)
  end

  it "list every built-in tool, with its arguments" do
    on_events { mcp dry_run: true }
    schemas = tools.slice(*catalog.built_ins.map(&:tool_name)).transform_values { |tool| tool["inputSchema"] }
    offered = schemas.transform_values { |schema| schema["required"].to_a.then { |needed| [needed, schema["properties"].keys - needed] } }

    expect(rows("Built-in tools").to_h { |(name), needed, optional| [name, [needed, optional]] }).to eq(offered)
  end

  it "list every error code" do
    sources = root.glob("{lib,src}/**/*.{rb,rs}").map(&:read).join
    raised = sources.scan(/(?:Refusal\.new|Answer\.refusal|Checked::refused)\(\s*[:"](\w+)/).flatten
    diagnosed = internal(:Admin)::FailureReason::CODES.values.map(&:to_s)

    expect(documented("Error codes")).to match_array(raised | diagnosed | %w[invalid_arguments])
  end

  it "link only to pages and headings that exist" do
    headings = ->(page) { page.read.scan(/^#+ (.*)/).flatten.map { |title| title.downcase.tr(" ", "-").delete("^a-z0-9_-") } }
    broken = root.glob("{,docs/}*.md").flat_map do |page|
      page.read.scan(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/).reject do |path, heading|
        target = path.empty? ? page : page.dirname.join(path)
        target.exist? && (heading.empty? || headings.call(target).include?(heading))
      end
    end

    expect(broken).to be_empty
  end
end
