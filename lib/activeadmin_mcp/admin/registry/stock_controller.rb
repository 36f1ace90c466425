# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The parts of a controller that hold none of the app's code, so that what they would do is known without a
    # visit. It rests on the code alone, and anything unfamiliar counts as the app's.
    class StockController
      # @rbs @authorization: bool
      # @rbs @callbacks: bool
      # @rbs @chain: untyped
      # @rbs @controller: untyped
      # @rbs @index: bool

      # None of these keeps a user from one HTML page and not from another.
      CALLBACKS = %i[only_render_implemented_actions authenticate_active_admin_user set_current_tab
                     set_current_menu_item restrict_format_access! restrict_download_format_access!
                     verify_authenticity_token verify_same_origin_request turbo_tracking_request_id activate_draper
                     set_paper_trail_enabled_for_controller set_paper_trail_controller_info
                     set_paper_trail_whodunnit].freeze
      # Nor does Action Text's block, or the one that sweeps ActiveAdmin 4's import map.
      CALLBACK_FILES = %w[/lib/action_text/engine.rb /lib/active_admin/engine.rb].freeze
      DISPATCH = %i[initialize dispatch process process_action send_action params].freeze
      AUTHORIZATION = %i[authorized? action_to_permission active_admin_authorization active_admin_authorization_adapter
                         active_admin_config active_admin_namespace apply_decorator current_active_admin_user
                         decorate? decorator_class].freeze
      INDEX = %i[index collection find_collection collection_applies apply_pagination apply_collection_decorator
                 paginate get_collection_ivar set_collection_ivar].freeze

      attr_reader :namespace #: untyped

      #: (untyped, untyped) -> void
      def initialize(controller, namespace)
        @controller = controller
        @namespace = namespace
        @chain = controller._process_action_callbacks
        config = controller.active_admin_config
        @authorization = !config.try(:belongs_to?) && stock?([*AUTHORIZATION, *namespace.current_user_method.presence])
        @callbacks = @authorization && stock_callbacks?(config)
        @index = @callbacks && stock?(INDEX) && config.try(:decorator_class).nil?
      end

      # A callback that is added later makes a new chain.
      #: () -> bool
      def current? = @chain.equal?(@controller._process_action_callbacks)

      # Whether it asks its adapter as any other controller of its namespace would.
      #: () -> bool
      def authorization? = @authorization

      # Whether its callbacks also let in whoever its namespace does, to every page.
      #: () -> bool
      def callbacks? = @callbacks

      # Whether its index is also ActiveAdmin's own action, on undecorated records.
      #: () -> bool
      def index? = @index

      private

      # Only the namespace's own visit has no `config`, and it is not authorized as a page.
      #: (untyped) -> bool
      def stock_callbacks?(config)
        names, blocks = @chain.map(&:filter).partition { |filter| filter.is_a?(Symbol) }
        names -= [:authorize_access!] unless config
        blocks.all? { |one| one.try(:source_location)&.first&.end_with?(*CALLBACK_FILES) } &&
          (names - CALLBACKS).empty? && stock?([*names, *DISPATCH, *namespace.authentication_method.presence])
      end

      #: (Array[Symbol]) -> bool
      def stock?(names) = StockMethods.all?(@controller, names)
    end
  end
end
