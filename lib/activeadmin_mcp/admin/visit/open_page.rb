# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A controller that has passed the app's callbacks on its way to a page.
    class OpenPage
      # @rbs @reached: bool
      # @rbs @view: untyped

      KAMINARI_FILE = "/kaminari/activerecord/active_record_model_extension.rb"

      # ActiveAdmin 3's page is its own layout, with a menu and assets.
      module Content
        #: (*untyped) -> void
        def build(*)
          div { main_content }
          div { sidebar_sections_for_action.each { |section| sidebar_section(section) } unless skip_sidebar? }
        end
      end

      # Prepares a controller to have these rows as its page.
      #: (Array[untyped]?) -> untyped
      def self.paging(keys) = ->(controller) { controller[:_mcp_page] = keys }

      attr_reader :opener #: PageOpener
      attr_reader :visit #: Visit
      attr_reader :controller #: Controller
      # What the action asked to render.
      attr_reader :rendering #: Hash[Symbol, untyped]

      #: (PageOpener, Visit, Controller) -> void
      def initialize(opener, visit, controller)
        @opener = opener
        @visit = visit
        @controller = controller
        @rendering = {}
        @reached = false
      end

      #: () -> Registration
      def registration = opener.registration

      #: () -> CallContext
      def context = opener.context

      #: () -> Secrets
      def secrets = context.secrets(registration)

      # An action that the app has overridden may hold a guard or choose the rows, so it runs, with an
      # empty page for its render. The block then finds what the page is of.
      #: [T] () { () -> T } -> T
      def reach
        run_override if dispatched? && controller.overrides?(controller.action_name)
        found = yield
        @reached = true
        found
      end

      # Lets the action answer for itself.
      #: () -> void
      def reach_body
        @reached = true
        visit.call_action
      end

      # False for a stand-in.
      #: () -> bool
      def dispatched? = visit.controller.equal?(controller)

      #: () -> bool
      def reached? = @reached

      #: () -> String
      def template = (rendering[:template] || rendering[:action] || controller.action_name).to_s

      # Whether the page is drawn by ActiveAdmin's own template, and by its own `partial` on version 4.
      #: (?String?) -> bool
      def stock_template?(partial = nil)
        return false unless template == controller.action_name

        files = controller.instance.lookup_context
        found = [files.find(template, files.prefixes)]
        found += files.find_all(partial, files.prefixes, true).first(1) if partial
        found.all? { |file| Admin.own_file?(file.identifier) } && stock_renderer?
      end

      # Whether this page is there for every row of the `index`. Its scope may be narrower.
      #: (OpenPage) -> bool
      def covers?(index)
        return true unless controller.overrides?(:scoped_collection)
        return true if scope.to_sql == index.scope.to_sql

        own = Records::Selection.new(scope)
        listed = Records::Selection.new(index.scope)
        own.lacking.empty? && [own, listed].all? { |one| one.rows.keyed? } && listed.rows.within?(own.rows)
      end

      # The relation of an index's current page. `except` is what a decorated collection passes on to it.
      #: () -> untyped
      def page = controller.collection.try(:except)

      # The same before it is paged, which is then left until something asks for the page. Kaminari makes each
      # relation a class of its own, and so slows every use of it.
      #: () -> untyped
      def all_pages
        paging = registration.model.method(Kaminari.config.page_method_name).source_location&.first
        return page if controller[:_mcp_page] || !paging&.end_with?(KAMINARI_FILE)

        controller[:_mcp_unpaged] = controller.find_collection(except: %i[pagination collection_decorator])
      end

      #: () -> untyped
      def view = @view ||= controller.view_context

      # That of a record's show page. Nil where the resource has none, or the address holds what may not be told.
      #: (untyped) -> String?
      def url_of(record) = RecordLinks.new(self).of([record]).first

      # The page without its layout. ActiveAdmin 3's page is its own layout, so `bare` replaces how it is built.
      #: (Module) -> String
      def draw(bare)
        controller[:_mcp_bare] = bare
        controller.instance.render_to_string(template, **rendering.slice(:locals), layout: false)
      end

      # The main content and the sidebars, which ActiveAdmin 4 draws in its layout.
      #: () -> String
      def draw_content
        content = draw(Content)
        return content if ActiveAdmin::VERSION.to_i < 4 || view.skip_sidebar?

        "#{content}#{controller.view_context.render("active_admin/shared/sidebar_sections")}"
      end

      # Runs the page's action, and gives what a browser would get.
      #: () -> String
      def draw_whole
        visit.call_action
        raise FailureReason.halted if visit.response.status >= 300

        visit.response.body
      end

      # The buttons above the page, less any that raise.
      #: () -> String
      def draw_action_items
        registration.config.action_items_for(controller.action_name, view).map do |item|
          page = Arbre::Context.new(view.assigns, view)
          page.text_node(page.instance_exec(&item.block))
          page.to_s
        rescue AppError => e
          AppError.expect(e)
        end.join
      end

      # Whatever the block draws of a secret is left out.
      #: [T] (Array[untyped]) { () -> T } -> T
      def watching_secrets(records, &) = secrets.reads.watch([context.agent.user, *records], &)

      protected

      #: () -> untyped
      def scope = controller.scoped_collection.all.except(:limit, :offset)

      private

      # ActiveAdmin 3 draws its pages with classes that an app can replace.
      #: () -> bool
      def stock_renderer?
        factory = registration.namespace.try(:view_factory) or return true
        factory["#{controller.action_name}_page"].name.start_with?("ActiveAdmin::Views::Pages::")
      end

      #: () -> void
      def run_override
        controller.with(:_mcp_stopping, true) { catch(:activeadmin_mcp_page) { visit.call_action } }
        page = controller[:_mcp_rendering]
        @rendering = page.to_h
        status = Rack::Utils.status_code(rendering.fetch(:status, controller.instance.status))
        raise FailureReason.halted if (controller.performed? && !page) || status >= 300
      end
    end
  end
end
