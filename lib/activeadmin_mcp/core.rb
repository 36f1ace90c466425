# frozen_string_literal: true

native_library = "activeadmin_mcp/#{RUBY_VERSION[/\d+\.\d+/]}/activeadmin_mcp_native"
require $LOAD_PATH.resolve_feature_path(native_library) ? native_library : "activeadmin_mcp/activeadmin_mcp_native"

module ActiveadminMcp
  # The only caller of the native library. Ruby values go in and come out; JSON text crosses.
  module Core
    # One HTTP request's JSON-RPC messages.
    class Exchange
      # @rbs @native: Native::Exchange

      #: (String, headers: Hash[Symbol, String?]?, server: Hash[Symbol, String]) -> void
      def initialize(body, headers:, server:)
        @native = Native::Exchange.receive(body, Core.encode(headers:, server:))
      end

      #: () -> Array[Hash[String, untyped]]
      def work = JSON.parse(@native.work)

      #: (Array[String], SecretRule) -> [Integer, String]
      def reply(answers, secret_rule) = @native.reply(answers, secret_rule.native)
    end

    # Tool names, schemas and validators.
    class Toolset
      # @rbs @listed: [String, String]?
      # @rbs @native: Native::Catalog

      #: (resources: Array[untyped], built_ins: Array[untyped]) -> void
      def initialize(resources:, built_ins:)
        @native = Native::Catalog.build(Core.encode(resources:, built_ins:))
      end

      #: () -> Hash[Symbol, untyped]
      def manifest = JSON.parse(@native.manifest, symbolize_names: true)

      # The answer to tools/list, from each offered tool's index and its live parts. The same offers give the same
      # text, so the last one is kept.
      #: (Hash[Integer, untyped]) -> String
      def list(offers)
        asked = Core.encode(tools: offers.keys, live: offers.compact)
        last = @listed
        last = @listed = [asked, @native.list(asked).freeze] unless last && last.first == asked
        last.last
      end

      #: (Integer, String, live: untyped, most_ids: Integer?) -> Hash[String, untyped]
      def check(tool, arguments, live:, most_ids:)
        JSON.parse(@native.check(tool, arguments, Core.encode(live:, most_ids:)))
      end
    end

    # A spreadsheet, as the rows of a plan.
    class Sheet
      # @rbs @native: Native::Sheet

      # `bytes` are the file's, unless the request has its `workbook`.
      #: (String, Hash[Symbol, untyped]) -> void
      def initialize(bytes, request)
        @native = Native::Sheet.open(bytes, Core.encode(request))
      end

      # The `ids`, readable `names` and `labels` to look up, or else a `code` and `details`.
      #: () -> Hash[String, untyped]
      def wanted = JSON.parse(@native.wanted)

      # Its `rows` and `notes`, given the `exports` and `options` that were found.
      #: (**untyped) -> Hash[String, untyped]
      def rows(**found) = JSON.parse(@native.rows(Core.encode(found)))
    end

    # Decides which names are secret.
    class SecretRule
      # @rbs @by_model: untyped

      attr_reader :native #: untyped

      #: (Array[untyped]) -> void
      def initialize(names_and_patterns)
        patterns = names_and_patterns.grep(Regexp).map { |pattern| translate(pattern) }
        @native = Native::Secrets.build(Core.encode(names: names_and_patterns.grep_v(Regexp), patterns:))
        @by_model = Concurrent::Map.new
      end

      #: (Array[[String, Symbol?]], Hash[Symbol, Array[String]]) -> Array[String]
      def select(columns, exceptions) = JSON.parse(@native.attributes(Core.encode(columns:, exceptions:)))

      # The secret ones of a model's `attribute_types`, which stays the same object until its columns are read again.
      #: (Hash[String, untyped], Hash[Symbol, Array[String]]) -> Array[String]
      def attributes(types, exceptions)
        @by_model.compute_if_absent([types.object_id, exceptions]) do
          select(types.map { |name, type| [name, type.type] }, exceptions).freeze
        end
      end

      # JSON text, without what must not be kept of it.
      #: (String, **untyped) -> String
      def conceal(json, **concealment) = @native.conceal(json, Core.encode(concealment.compact))

      # Rows as CSV text. Each of the `columns` is a :value, a :revealed one, or :text that the app made.
      #: (Array[Array[untyped]], columns: Array[Symbol], ?secrets: Hash[Symbol, untyped]) -> String
      def csv(rows, columns:, secrets: {}) = @native.csv(Core.encode(rows), Core.encode(columns:, secrets:))

      # The result that a report becomes, to keep for a replay.
      #: (Hash[Symbol, untyped]) -> String
      def finish(report) = @native.finish(Core.encode(report))

      private

      #: (Regexp) -> String
      def translate(pattern)
        flags = { "i" => Regexp::IGNORECASE, "x" => Regexp::EXTENDED }.select { |_, bit| pattern.options.anybits?(bit) }
        "(?m#{flags.keys.join})#{pattern.source}"
      end
    end

    # A read's arguments as conditions, orders and columns, or the problems with them. A `summary` is an aggregate.
    #: (Hash[String, untyped], untyped, summary: bool) -> Hash[Symbol, untyped]
    def self.plan(arguments, vocabulary, summary:)
      JSON.parse(Native.plan(encode(arguments:, vocabulary:, summary:)), symbolize_names: true)
    end

    # What to enter in a form for the caller's `attributes`, which are JSON text, or the problems with them.
    #: (String, **untyped) -> Hash[String, untyped]
    def self.fill(attributes, **request) = JSON.parse(Native.fill(encode(request), attributes))

    # The arguments of each of a plan's calls, as JSON text under `items`, or else a `code` and `details`.
    #: (shared: String, ids: Array[String], rows: Array[String], most: Integer?) -> Hash[String, untyped]
    def self.plan_items(shared:, ids:, rows:, most:)
      JSON.parse(Native.plan_items(encode(shared:, ids:, rows:, most:)))
    end

    # A plan's summary, with more of its items.
    #: (Array[untyped], Array[untyped]) -> Array[untyped]
    def self.summarize(summary, items) = JSON.parse(Native.summarize(encode(summary), encode(items)))

    # The `children` to give a form that undo a change to them, and how many were `deleted`.
    #: (Array[untyped]) -> Hash[String, untyped]
    def self.reverse_children(change) = JSON.parse(Native.reverse_children(encode(change)))

    # An OAuth client's `name` and `redirect_uris`, or an `error`. `url` is where its metadata was found.
    #: (String, String?) -> Hash[String, untyped]
    def self.read_client(body, url) = JSON.parse(Native.read_client(body, url))

    # Its `host` and whether it is `local`, or nil if it was not registered.
    #: (String, Array[String]) -> Hash[String, untyped]?
    def self.match_redirect(address, registered) = JSON.parse(Native.match_redirect(address, encode(registered)))

    # Whether all of the texts match an input's `pattern`. Nil if that cannot be read.
    #: (String, Array[String]) -> bool?
    def self.match_pattern(pattern, texts) = JSON.parse(Native.match_pattern(pattern, encode(texts)))

    # " Did you mean …?", or nothing.
    #: (String, Array[String]) -> String
    def self.did_you_mean(wrong, names) = Native.nearest_names(wrong, encode(names))

    #: (untyped) -> String
    def self.encode(value) = JSON.generate(PlainValue.of(value))
  end
end
