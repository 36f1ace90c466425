# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # One of the admin's controllers, with the private methods that the gem relies on made public.
    class Controller
      # A guard spec checks that ActiveAdmin has each.
      PRIVATE_METHODS = %i[
        action_to_permission active_admin_authorization active_admin_authorization_adapter active_admin_config
        active_admin_namespace apply_collection_decorator apply_decorations apply_decorator apply_filtering
        apply_scoping authorize! authorize_resource! build_download_formats build_resource collection
        collection_before_scope csv_filename current_active_admin_user current_scope find_collection
        get_collection_ivar get_resource_ivar parent resource resource_class resource_params
        resource_params_method_name scoped_collection set_collection_ivar set_resource_ivar
      ].freeze

      VARIABLES = Concurrent::Map.new { |all, name| all[name] = :"@#{name}" } #: untyped

      PRIVATE_METHODS.each do |name|
        class_eval "def #{name}(...) = @instance.__send__(:#{name}, ...)", __FILE__, __LINE__ # def parent(...) = ...
      end

      delegate :action_name, :params, :performed?, :response, :view_context, to: :instance

      attr_reader :instance #: untyped
      # What stands for its records, when it is asked about each of its tools.
      attr_accessor :blanks #: Array[BlankRecordShortcut]?

      #: (Registration) -> Controller
      def self.of(registration) = new(registration.controller.new)

      #: (untyped) -> void
      def initialize(instance)
        @instance = instance
      end

      #: (String, untyped) -> void
      def dispatch(action, request) = instance.dispatch(action, request, instance.class.make_response!(request))

      # The same without Rails' logging and the app's `rescue_from`, neither of which stock callbacks need.
      #: (String, untyped) -> void
      def dispatch_unlogged(action, request)
        prepare(action, request)
        instance.formats = [:html]
        instance.run_callbacks(:process_action) { instance.send(:send_action, action) }
      end

      #: (String, untyped) -> void
      def prepare(action, request)
        instance.set_request!(request)
        instance.set_response!(instance.class.make_response!(request))
        instance.action_name = action
      end

      #: (Symbol, untyped) -> bool
      def authorized?(permission, subject) = instance.send(:authorized?, permission, subject) ? true : false

      # The rows of a relation that the adapter lets this user read.
      #: (?untyped) -> untyped
      def readable(relation = scoped_collection) = active_admin_authorization.scope_collection(relation, :read)

      # Whether the app has put a method of its own in the place of ActiveAdmin's.
      #: (Symbol | String) -> bool
      def overrides?(name)
        instance.respond_to?(name, true) && !Admin.own_file?(method_of(name).source_location&.first)
      end

      # The same for a page's check of its own actions, which has a hook of the gem's in front.
      #: () -> bool
      def own_access_check?
        found = method_of(:authorize_access!)
        !Admin.own_file?((found.owner == NamespaceVisit::BlankPage ? found.super_method : found).source_location&.first)
      end

      # A controller may have an action named `method`, and a visit gives it methods that its class lacks.
      #: (Symbol | String) -> untyped
      def method_of(name) = Kernel.instance_method(:method).bind_call(instance, name)

      # Whether the app builds the index's rows its own way.
      #: () -> bool
      def own_collection? = overrides?(:collection) || overrides?(:find_collection)

      # Whether the registration has a `before_save`, or a `before_create` or `before_update` for that action.
      #: (String) -> bool
      def callbacks_before?(action)
        ["save", action].any? { |name| instance.class.send(:"before_#{name}_callbacks").any? }
      end

      # Its instance variables. The gem's hooks keep theirs under names that start with `_mcp`.
      #: (Symbol | String) -> untyped
      def [](name) = instance.instance_variable_get(VARIABLES[name])

      #: (Symbol | String, untyped) -> void
      def []=(name, value)
        instance.instance_variable_set(VARIABLES[name], value)
      end

      # Sets one while the block runs.
      #: [T] (Symbol, untyped) { () -> T } -> T
      def with(name, value)
        self[name] = value
        yield
      ensure
        self[name] = nil
      end

      # A Proc runs in the controller, where `current_admin_user` and `can?` are.
      #: (untyped, *untyped) -> untyped
      def evaluate(callable, *arguments)
        callable.is_a?(Proc) ? instance.instance_exec(*arguments, &callable) : callable.call(*arguments)
      end

      # Gives the block the params, each time that the app asks for them.
      #: () { (untyped) -> void } -> void
      def watch_params(&watcher) = instance.define_singleton_method(:params) { super().tap(&watcher) }

      # Calls the block each time that one param is read, with the file that reads it.
      #: (String) { (String?) -> void } -> void
      def watch_param(name, &)
        watcher = ParamWatcher.for(name, &)
        watch_params { |params| Admin.prepend_to(params, watcher) }
        instance.define_singleton_method(:set_request!) do |request|
          [request.parameters, request.path_parameters].each { |all| Admin.prepend_to(all, watcher) }
          super(request)
        end
      end

      # A copy that has forgotten its record.
      #: () -> Controller
      def without_record
        Controller.new(instance.clone).tap do |fresh|
          fresh.set_resource_ivar(nil) if instance.is_a?(ActiveAdmin::ResourceController)
        end
      end

      # An address on the MCP page. From inside a visit, so that the app's own URL options apply.
      #: (String) -> String
      def mcp_url(action)
        page = McpPage.of(active_admin_namespace)
        # ActiveAdmin 4's own controllers have its engine's routes.
        instance.main_app.url_for(controller: "/#{page.controller.controller_path}", action:, only_path: false)
      end
    end
  end
end
