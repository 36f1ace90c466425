# frozen_string_literal: true

require "ripper"

RSpec.describe "The layers" do
  root = File.expand_path("../..", __dir__)

  describe "of Ruby" do
    # Each may use only those before it. docs/architecture.md draws them.
    units = %w[version core local_state app_error refusal bytecode loose_name file_name deadline signature cipher chunk_cipher
               standard_output
               wording records effects models admin.rb admin/html admin/registry admin/visit admin/reading admin/gates
               admin/forms admin/history admin/writing tools calls access oauth ui server endpoint tasks test_helper
               configuration patches engine routes]
    files = Dir.glob("**/*.rb", base: "#{root}/lib/activeadmin_mcp")
    by_constant = files.to_h do |file|
      [file.delete_suffix(".rb").split("/").-(%w[models registry]).join("/").sub("admin/visit/", "admin/").split("/")
           .map { |part| part.split("_").map(&:capitalize).join }, file]
    end

    define_method(:unit_of) { |file| units.index { |unit| file == unit || file.match?(%r{\A#{unit}(/|\.rb\z)}) } }

    # The file that a constant is in, by Ruby's lexical lookup.
    define_method(:file_of) do |path, scope|
      base = scope.size.downto(0).map { |depth| scope.first(depth) }
                  .find { |outer| by_constant.keys.any? { |known| known.first(outer.size + 1) == outer + path.first(1) } }
      base && (base + path).then { |full| full.size.downto(1).filter_map { |size| by_constant[full.first(size)] }.first }
    end

    def constants_in(source)
      code = Ripper.lex(source).reject { |_, type| type == :on_comment }
                   .map { |_, type, text| %i[on_const on_op on_kw on_sp].include?(type) ? text : "~" }.join
      own = code.scan(/(?:class|module) (\w+)/).flatten
      code.gsub(/(?:class|module) \w+/, "~").scan(/(?<![:\w])[A-Z]\w*(?:::[A-Z]\w*)*/).uniq.map { |name| name.split("::") }
          .reject { |path| path.one? && own.include?(path.first) }
    end

    define_method(:offences) do |file, source|
      scope = by_constant.key(file)
      used = constants_in(source).filter_map { |path| file_of(path, scope) }.uniq
      used.select { |other| unit_of(other) > unit_of(file) }.map { |other| "#{file} uses #{other}" }
    end

    it "have a place for every file" do
      expect(files.reject { |file| unit_of(file) }).to be_empty
    end

    it "use nothing of a later one" do
      expect(files.flat_map { |file| offences(file, File.read("#{root}/lib/activeadmin_mcp/#{file}")) }).to be_empty
    end

    it "would show a constant that is used from below" do
      expect(offences("admin/forms/form.rb", "Writing::Execution.new(Records::Rows) # Tools"))
        .to eq(["admin/forms/form.rb uses admin/writing/execution.rb"])
    end
  end

  describe "of Rust" do
    # What is left once each module that uses none of the rest has been taken away.
    def cycle_in(uses)
      leaves = uses.reject { |_, used| used.intersect?(uses.keys) }.keys
      leaves.empty? ? uses : cycle_in(uses.except(*leaves))
    end

    def used(sources, prefix) = sources.map { |file| File.read(file) }.join.scan(/#{prefix}::(\{[^}]*\}|\w+)/).join(" ").scan(/\w+/)

    it "have no cycle between the crate's modules" do
      modules = Dir.glob("#{root}/src/*").to_h do |path|
        [File.basename(path, ".rs"), Dir.glob(["#{path}/*.rs", "#{path.chomp(".rs")}.rs"])]
      end

      expect(cycle_in(modules.to_h { |name, sources| [name, used(sources, "crate") - [name]] })).to be_empty
    end

    Dir.glob("*/", base: "#{root}/src").each do |folder|
      it "have no cycle between the files of #{folder}" do
        sources = Dir.glob("#{root}/src/#{folder}*.rs")

        expect(cycle_in(sources.to_h { |file| [File.basename(file, ".rs"), used([file], "super")] })).to be_empty
      end
    end
  end
end
