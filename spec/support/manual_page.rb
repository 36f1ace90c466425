# frozen_string_literal: true

# The examples in one page of the manual, as steps for spec/manual_spec.rb. A block that fits none of these raises:
#
# - jsonc: "// tool", its arguments, "// reply" and the reply, any number of times, and APPROVAL on a line of its own.
#   An argument that is "…" takes the real value from the last reply that showed "…" for that key.
# - json: a client's configuration.
# - ruby: evaluated. In hosts.md its first line names a file, and spec/e2e puts it into a new app instead.
# - console: one rake task, and lines that it prints.
# - sh: not run here. `rake try_install` installs the gem as these say.
class ManualPage
  ROOT = Pathname(__dir__).join("../..").cleanpath
  # These are about releasing and working on the gem.
  OTHER_PAGES = %w[architecture performance platforms upgrading].freeze
  APPROVAL = "// The user opens approval_url and presses Approve."

  Step = Struct.new(:kind, :parts, :path, :line) do
    def place = "#{path}:#{line}"
  end

  def self.all
    @all ||= ROOT.glob("{README,docs/*}.md").reject { |path| OTHER_PAGES.include?(path.basename(".md").to_s) }.map { |path| new(path) }
  end

  # A shown object may leave out keys. "…" is any text within a string, and one or more items at the end of a list.
  # Ids and times are shown as they are, since the spec restarts the ids and stops the clock.
  def self.abridges?(shown, real)
    case [shown, real]
    in [Hash, Hash] then shown.all? { |key, value| real.key?(key) && abridges?(value, real[key]) }
    in [[*first, "…"], Array] then real.size > first.size && abridges?(first, real.first(first.size))
    in [Array, Array] then shown.size == real.size && shown.zip(real).all? { |pair| abridges?(*pair) }
    in [String, String] then real.match?(/\A#{Regexp.escape(shown).gsub("…", ".*")}\z/m)
    else shown == real
    end
  end

  def initialize(path) = @path = path

  def name = @path.basename.to_s

  def steps
    @steps ||= @path.read.to_enum(:scan, /^ *```(\w*)\n(.*?)^ *```/m).flat_map do |language, text|
      read(language, text, Regexp.last_match.pre_match.count("\n") + 2)
    end
  end

  private

  def read(language, text, line)
    case [name, language, text]
    in [_, "sh", _] | ["hosts.md", "ruby", /\A# \S+\.rb$/] then []
    in [_, "jsonc", _] then text.split(/(?<=\n\n)/).map { |part| exchange(part.strip, line).tap { line += part.count("\n") } }
    in [_, "json", /\A{"mcpServers"/] then [step(:client, [JSON.parse(text).fetch("mcpServers").values.sole], line)]
    in [_, "ruby", _] then [step(:ruby, [text], line)]
    in [_, "console", _] then [task(text, line)]
    else raise "#{@path}:#{line} is an example that is not run"
    end
  end

  def exchange(text, line)
    return step(:approval, [], line) if text == APPROVAL

    found = text.match(%r{\A// (\w+)\n(.+)\n// reply\n(.+)\z}m) or raise "#{@path}:#{line} is not a call with its reply"
    step(:call, [found[1], JSON.parse(found[2]), JSON.parse(found[3])], line)
  end

  def task(text, line)
    command, *printed = text.lines(chomp: true)
    name, *settings = command.delete_prefix("$ bin/rails activeadmin_mcp:").split
    step(:task, [name, settings.to_h { |setting| setting.split("=") }, printed], line)
  end

  def step(kind, parts, line) = Step.new(kind, parts, @path.to_s, line)
end
