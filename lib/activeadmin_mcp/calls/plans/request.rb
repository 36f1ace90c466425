# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # The arguments of `plan_changes`, as a tool and the arguments of each call to it.
      class Request
        # @rbs @context: Admin::CallContext
        # @rbs @params: Hash[String, untyped]
        # @rbs @registration: Admin::Registration?

        BUILT_INS = %w[create update destroy add_comment].freeze
        ONE_SOURCE = "Give one of ids, rows, file, or q and/or scope. For every record, give q: {\"id_null\": false}."

        # The `scope` that a filter ran under, and any `note` on it.
        attr_reader :circumstances #: Hash[Symbol, untyped]

        # The names of those that some user could plan on a resource.
        #: (Admin::Registration) -> Array[String]
        def self.tools_for(registration)
          built_ins = BUILT_INS.reject { |name| Tools::BuiltIns.const_get(name.camelize).obstacle(registration) }
          built_ins + Admin::Catalog.current.tools_of(registration).select { |tool| plannable?(tool) }.map(&:name)
        end

        #: (Admin::ExposedAction) -> bool
        def self.plannable?(action) = action.action.kind == :member && !action.read_only?

        # Models send what they do not use as empty.
        #: (Admin::CallContext, Hash[String, untyped]) -> void
        def initialize(context, params)
          @context = context
          @params = params.compact_blank
          @circumstances = {}
        end

        # The tool's name, and each item's arguments as JSON text.
        #: () -> [String, Array[String]]
        def items
          name = tool_name
          check_source(name)
          registration = BUILT_INS.include?(name) ? resource_for(name) : @context.catalog.tool(name)&.registration
          @registration = registration
          ids = filtered? && registration ? matching(registration) : @params.fetch("ids", [])
          found = Core.plan_items(shared:, ids:, rows: @params.fetch("rows", []), most:)
          [name, found.fetch("items") { raise Refusal.of_arguments(found["code"], found["details"]) }]
        end

        # Once its `items` are known.
        #: () -> Tenant?
        def tenant = Tenant.of(@context, @registration)

        # The tool's name and its resource, for a `file`.
        #: () -> [String, Admin::Registration]
        def target
          name = tool_name.tap { |found| check_source(found) }
          return [name, resource_for(name)] if ItemCheck::FORMS.include?(name)

          raise Refusal.invalid_arguments(["file needs the tool create or update."])
        end

        private

        #: () -> String
        def shared = @params.fetch("arguments", "{}")

        #: () -> Integer?
        def most = ActiveadminMcp.config.limits.plan_items

        #: () -> bool
        def filtered? = @params.key?("q") || @params.key?("scope")

        # One that is hidden from this user reads the same as one that there is not.
        #: () -> String
        def tool_name
          given = @params.fetch("tool", "").downcase
          return given if BUILT_INS.include?(given)

          known = Tools::Listing.new(@context.agent).names.select do |name|
            BUILT_INS.include?(name) || @context.catalog.tool(name)&.then { |action| Request.plannable?(action) }
          end
          return given if known.include?(given)

          raise Refusal.invalid_arguments(["tool must be create, update, destroy, add_comment, or one of your tools " \
                                           "that writes and takes one id.#{Core.did_you_mean(given, known)}"])
        end

        #: (String) -> void
        def check_source(name)
          sources = [*@params.values_at("ids", "rows", "file"), filtered?]
          raise Refusal.invalid_arguments([ONE_SOURCE]) unless sources.one?
          return if @params.key?("file")
          raise Refusal.invalid_arguments(["columns needs file."]) if @params.fetch("columns", "{}") != "{}"
          return if name != "create" || @params.key?("rows")

          raise Refusal.invalid_arguments(["create needs rows, each with its own attributes, or a file."])
        end

        #: (String) -> Admin::Registration
        def resource_for(name)
          texts = [shared, *@params["rows"]&.first]
          given = texts.filter_map { |json| JSON.parse(json, max_nesting: false)["resource"] }.first
          raise Refusal.invalid_arguments(["arguments.resource is required for #{name}."]) unless given.is_a?(String)

          Tools::ResourceFinder.new(@context).find(given).tap do |registration|
            check_usable(Tools::BuiltIns.const_get(name.camelize), registration)
          end
        end

        #: (untyped, Admin::Registration) -> void
        def check_usable(tool, registration)
          offered = @context.in_namespace([registration]) do |visit|
            tool.check_available(registration)
            tool.offered?(visit, registration)
          end
          return if offered

          raise Refusal.new(:not_authorized, "This user may not use #{tool.tool_name} on #{registration.name}. " \
                                             "Nothing was run.")
        end

        # The records are found once, and from then on held by their keys.
        #: (Admin::Registration) -> Array[String]
        def matching(registration)
          parent_id = JSON.parse(shared, max_nesting: false)["parent_id"]&.to_s
          ids = Admin::Ids::Resolver.new(@context, registration).resolve({ "parent_id" => parent_id }.compact)
          opener = Admin::PageOpener.new(@context, registration, (ids["parent_id"] if registration.parent))
          keys = Deadline.enforce do
            @context.agent.probe do
              Tools::IndexQuery.open(opener, @params.slice("q", "scope")) { |read| keys_of(read) }
            end
          end
          keys.map { |key| "#{Admin::Ids::Spelling::PREFIX}#{Admin::Ids::Key.text(key)}" }
        end

        #: (Tools::IndexQuery) -> Array[untyped]
        def keys_of(read)
          names = Array(read.index.registration.model.primary_key)
          unless names.any? && (names - read.index.readable.names).empty?
            raise Refusal.new(:not_available, "The rows of this index have no key that you can read. Give ids.")
          end

          @circumstances = read.circumstances
          read.rows.once.order(*names).limit(most&.succ).pluck(*names)
        end
      end
    end
  end
end
