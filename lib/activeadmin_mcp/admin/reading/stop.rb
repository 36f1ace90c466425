# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A controller that has passed the app's callbacks on its way to a page.
      class Stop
        # @rbs @reached: bool
        # @rbs @view: untyped

        NOT_A_PAGE = %i[json xml js plain body html inline file partial renderable].freeze
        FORM = %r{(?:\A|/)(?:new|edit)\z}

        # Prepended to ActiveAdmin's resource controller. Outside a visit, each hook only calls `super`.
        module ControllerHooks
          # @rbs @_mcp_stopping: bool?
          # @rbs @_mcp_rendering: Hash[Symbol, untyped]?
          # @rbs @_mcp_bare: Module?
          # @rbs @_mcp_saving: bool?
          # @rbs @_mcp_page: Array[untyped]?

          #: (?Hash[Symbol, untyped]) -> untyped
          def render_to_body(options = {})
            return (@_mcp_rendering = options) && "" if @_mcp_stopping && !options.keys.intersect?(NOT_A_PAGE)

            # Only the form, since Responders redirects by finding that a save has no template.
            @_mcp_saving && FORM.match?((options[:template] || options[:action]).to_s) ? "" : super
          end

          # An action may draw a mail or a PDF on its way.
          #: (*untyped) -> untyped
          def render_to_string(...)
            stopping = @_mcp_stopping
            begin
              @_mcp_stopping = false
              super
            ensure
              @_mcp_stopping = stopping
            end
          end

          protected

          # ActiveAdmin 3's alone.
          #: (Symbol) -> untyped
          def renderer_for(action)
            bare = @_mcp_bare or return super
            renderer = super
            renderer.subclasses.find { |page| page.name.nil? && page < bare } || Class.new(renderer) { include bare }
          end

          #: () -> untyped
          def stream_csv
            throw :activeadmin_mcp_page if @_mcp_stopping
            super
          end

          #: (untyped) -> untyped
          def apply_pagination(chain)
            keys = @_mcp_page or return super
            keys.empty? ? super.none : super.where(chain.primary_key => keys).limit(keys.size)
          end
        end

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
        def self.paging(keys) = ->(controller) { controller.instance_variable_set(:@_mcp_page, keys) }

        # Spares a controller the drawing of a form that was not valid.
        #: (untyped) -> void
        def self.skip_form(controller) = controller.instance_variable_set(:@_mcp_saving, true)

        attr_reader :tour #: Tour
        attr_reader :visit #: Visit
        attr_reader :controller #: untyped
        # What the action asked to render.
        attr_reader :rendering #: Hash[Symbol, untyped]

        #: (Tour, Visit, untyped) -> void
        def initialize(tour, visit, controller)
          @tour = tour
          @visit = visit
          @controller = controller
          @rendering = {}
          @reached = false
        end

        #: () -> Registration
        def registration = tour.registration

        #: () -> Secrets
        def secrets = tour.reader.secrets(registration)

        # An action that the app has overridden may hold a guard or choose the rows, so it runs, with an
        # empty page for its render. The block then finds what the page is of.
        #: [T] () { () -> T } -> T
        def reach
          run_override if dispatched? && Admin.overridden?(controller, controller.action_name)
          found = yield
          @reached = true
          found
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

          files = controller.lookup_context
          found = [files.find(template, files.prefixes)]
          found += files.find_all(partial, files.prefixes, true).first(1) if partial
          found.all? { |file| Admin.own_file?(file.identifier) } && stock_renderer?
        end

        # Whether this page is there for every row of the `index`. Its scope may be narrower.
        #: (Stop) -> bool
        def covers?(index)
          return true unless Admin.overridden?(controller, :scoped_collection)
          return true if scope.to_sql == index.scope.to_sql

          own = Records::Selection.new(scope)
          listed = Records::Selection.new(index.scope)
          own.lacking.empty? && [own, listed].all? { |one| one.rows.keyed? } && listed.rows.within?(own.rows)
        end

        # The relation of an index's current page. `except` is what a decorated collection passes on to it.
        #: () -> untyped
        def page = controller.send(:collection).try(:except)

        #: () -> untyped
        def view = @view ||= controller.view_context

        # The page without its layout. ActiveAdmin 3's page is its own layout, so `bare` replaces how it is built.
        #: (Module) -> String
        def draw(bare)
          controller.instance_variable_set(:@_mcp_bare, bare)
          controller.render_to_string(template, **rendering.slice(:locals), layout: false)
        end

        # The main content and the sidebars, which ActiveAdmin 4 draws in its layout.
        #: () -> String
        def draw_content
          content = draw(Content)
          return content if ActiveAdmin::VERSION.to_i < 4 || view.skip_sidebar?

          "#{content}#{controller.view_context.render("active_admin/shared/sidebar_sections")}"
        end

        # Whatever the block draws of a secret is left out.
        #: [T] (Array[untyped]) { () -> T } -> T
        def watching_secrets(records, &) = secrets.reads.watch([tour.reader.agent.user, *records], &)

        protected

        #: () -> untyped
        def scope = controller.send(:scoped_collection).all.except(:limit, :offset)

        private

        # ActiveAdmin 3 draws its pages with classes that an app can replace.
        #: () -> bool
        def stock_renderer?
          factory = registration.namespace.try(:view_factory) or return true
          factory["#{controller.action_name}_page"].name.start_with?("ActiveAdmin::Views::Pages::")
        end

        #: () -> void
        def run_override
          controller.instance_variable_set(:@_mcp_stopping, true)
          catch(:activeadmin_mcp_page) { visit.peek }
          page = controller.instance_variable_get(:@_mcp_rendering)
          @rendering = page.to_h
          status = Rack::Utils.status_code(rendering.fetch(:status, controller.status))
          raise Visit::Diagnosis.halted if (controller.performed? && !page) || status >= 300
        ensure
          controller.instance_variable_set(:@_mcp_stopping, false)
        end
      end
    end
  end
end
