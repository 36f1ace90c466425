# frozen_string_literal: true

module ActiveadminMcp
  # The settings of `ActiveadminMcp.configure`. A wrong value raises as it is set, which is at boot.
  class Configuration
    # @rbs @current_user_method: Symbol?
    # @rbs @mount_strategy: Symbol?
    # @rbs @namespaces: Array[Symbol]?
    # @rbs @user_class: String?

    include Checks

    private_constant :Checks, :Limits

    attr_reader :authentication_method #: untyped
    attr_reader :sign_in #: untyped
    attr_reader :around_call #: untyped
    attr_reader :auth_header_name #: String
    attr_reader :mount_path #: String
    attr_reader :instructions #: String?
    attr_reader :menu_parent #: untyped
    attr_reader :allowed_origins #: Array[String]
    attr_reader :secret_attributes #: Array[untyped]
    attr_reader :read_only #: bool
    attr_reader :route_constraints #: bool
    attr_reader :oauth #: bool
    attr_reader :history_days #: Integer
    attr_reader :limits #: Limits

    #: () -> void
    def initialize
      @authentication_method = :token
      @auth_header_name = "Authorization"
      @mount_path = "/mcp"
      @allowed_origins = []
      @secret_attributes = []
      @read_only = false
      @route_constraints = true
      @oauth = false
      @history_days = 30
      @limits = Limits.new
    end

    #: () -> String
    def user_class = @user_class || Admin::DeviseModel.class_name(namespaces.first)

    #: () -> untyped
    def current_user_method = @current_user_method || Admin.namespace_settings(namespaces.first).current_user_method

    #: () -> Symbol
    def mount_strategy = @mount_strategy || :none

    #: () -> Array[Symbol]
    def namespaces = @namespaces || [(ActiveAdmin.application.default_namespace || :root).to_sym]

    #: (untyped) -> void
    def authentication_method=(method)
      expect(:authentication_method, method, ":token or a callable from request to user (there is no open mode)") do
        method == :token || method.respond_to?(:call)
      end
      @authentication_method = method
    end

    #: (untyped) -> void
    def user_class=(name)
      @user_class = matching(:user_class, name, /\A(::)?[A-Z][\w:]*\z/,
                             "a class's name as a String, such as \"AdminUser\"")
    end

    #: (untyped) -> void
    def current_user_method=(name)
      @current_user_method = name && names(:current_user_method, [name], "a method's name").first
    end

    #: (untyped) -> void
    def sign_in=(callable)
      @sign_in = optional_callable(:sign_in, callable, "->(user, request) { … }")
    end

    #: (untyped) -> void
    def around_call=(callable)
      @around_call = optional_callable(:around_call, callable, "->(user, request, &call) { … }")
    end

    #: (untyped) -> void
    def auth_header_name=(name)
      @auth_header_name = matching(:auth_header_name, name, /\A[A-Za-z0-9-]+\z/,
                                   "a header's name, such as \"X-Mcp-Token\"")
    end

    #: (untyped) -> void
    def namespaces=(list)
      @namespaces = names(:namespaces, Array.wrap(list), "one or more of ActiveAdmin's namespaces, such as %i[admin]")
      Admin::Catalog.reset
    end

    #: (untyped) -> void
    def mount_strategy=(strategy)
      @mount_strategy = one_of(:mount_strategy, strategy, %i[none prepend append])
    end

    #: (untyped) -> void
    def mount_path=(path)
      @mount_path = matching(:mount_path, path, %r{\A/\S*\z}, "a path that starts with a slash, such as \"/mcp\"")
    end

    #: (untyped) -> void
    def menu_parent=(label)
      @menu_parent = expect(:menu_parent, label, "a menu's label, or nil") { label in String | Symbol | Proc | nil }
    end

    #: (untyped) -> void
    def allowed_origins=(origins)
      @allowed_origins = Array.wrap(origins).map do |origin|
        matching(:allowed_origins, origin, %r{\A[a-z][a-z0-9+.-]*://[^/\s*]+/?\z}i, "origins such as \"https://claude.ai\"")
      end
    end

    #: (untyped) -> void
    def instructions=(text)
      @instructions = expect(:instructions, text, "a String") { text in String | nil }
    end

    #: (untyped) -> void
    def secret_attributes=(list)
      @secret_attributes = secret_names(:secret_attributes, Array.wrap(list))
      Admin::Catalog.reset
    end

    #: (untyped) -> void
    def read_only=(flag)
      @read_only = one_of(:read_only, flag, [true, false])
    end

    #: (untyped) -> void
    def route_constraints=(flag)
      @route_constraints = one_of(:route_constraints, flag, [true, false])
    end

    #: (untyped) -> void
    def oauth=(flag)
      @oauth = one_of(:oauth, flag, [true, false])
    end

    #: (untyped) -> void
    def history_days=(days)
      @history_days = expect(:history_days, days, "a whole number of days, or 0") { days.is_a?(Integer) && days >= 0 }
    end

    private

    # Classes can be loaded only after the initializers have run.
    #: () -> void
    def check_after_initialize
      secret_names(:secret_attributes, secret_attributes)
      name = @user_class or return

      expect(:user_class, name, "the name of a model that exists") { name.safe_constantize.is_a?(Class) }
    end

    # Namespaces exist only once ActiveAdmin has drawn its routes.
    #: () -> void
    def check_after_routes
      return unless @namespaces && ActiveAdmin.application.loaded?

      known = ActiveAdmin.application.namespaces.names
      expect(:namespaces, namespaces, "among ActiveAdmin's namespaces, #{known}") { (namespaces - known).empty? }
    end
  end
end
