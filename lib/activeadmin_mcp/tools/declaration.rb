# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # What a built-in tool says of itself. Its params are in the vocabulary of `mcp:`, so that what is advertised is
    # what the core enforces.
    module Declaration
      # @rbs @declared: Hash[Symbol, untyped]
      # @rbs @tool_name: String?

      # `position` is its place in tools/list. `page` is the one that it needs, :index, :show or :either.
      # A param's `read_as` is :id, :text or :attributes, where it is not a name. `view` says that Ui::View draws it.
      #: (String, params: Hash[Symbol, untyped], ?position: Integer, ?page: Symbol?, ?writes: bool, ?destructive: bool,
      #   ?previews: bool, ?view: bool) -> void
      def declare(description, params:, position: 1000, page: nil, writes: false, destructive: false, previews: false,
                  view: false)
        @declared = { description:, params:, position:, page:, writes:, destructive:, previews:, view: }
      end

      #: () -> String
      def tool_name = @tool_name ||= to_s.demodulize.underscore.freeze

      #: () -> Integer
      def position = @declared.fetch(:position)

      #: () -> Symbol?
      def page = @declared.fetch(:page)

      #: () -> Integer
      def index = Admin::Catalog.current.built_ins.index(self).to_i

      #: () -> bool
      def read_only? = !@declared.fetch(:writes)

      # Whether a read token is offered it.
      #: () -> bool
      def for_readers? = read_only?

      #: (Admin::Registration) -> bool
      def previews?(registration) = @declared.fetch(:previews) && registration.previews?

      # Why no user may use it on a resource.
      #: (Admin::Registration) -> String?
      def obstacle(_registration) = nil

      #: (Admin::Registration) -> void
      def check_available(registration)
        reason = obstacle(registration) or return
        raise Refusal.new(:not_available, "#{tool_name} cannot be used on #{registration.name}: #{reason}.")
      end

      # Whether this user may use it on a resource, or on one `record` of it, from inside a visit.
      #: (Admin::Visit, Admin::Registration, ?untyped) -> boolish
      def offered?(_visit, _registration, record = nil) = record.nil? && @declared.fetch(:params).key?(:resource)

      # What it does, for a person.
      #: (Admin::Registration) -> String
      def summary(registration) = Wording.t("tools.#{tool_name}", resource: registration.label)

      #: (Arguments) -> Admin::Registration?
      def registration_in(arguments)
        named = JSON.parse(arguments.canonical.fetch("resource", "null"))
        Admin::Catalog.current.registration(named) if named.is_a?(String)
      end

      #: (Arguments) -> Hash[String, String]
      def canonical(arguments) = arguments.canonical.merge({ "resource" => registration_in(arguments)&.name }.compact)

      #: (Arguments) -> String?
      def version_in(arguments) = arguments.params["version"]

      # For the core.
      #: () -> Hash[Symbol, untyped]
      def declaration
        params = @declared.fetch(:params)
        about = { title: tool_name.humanize, read_only: read_only?, idempotent: read_only?,
                  **@declared.slice(:description, :destructive, :view) }
        { name: tool_name, about:, dry_run: @declared.fetch(:previews),
          params: params.transform_values { |param| param.except(:read_as) },
          read_as: params.transform_values { |param| param[:read_as] }.compact }
      end
    end
  end
end
