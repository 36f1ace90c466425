# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Hooks that let a page's action run without drawing its page. Outside a visit, each only calls `super`.
    module RenderHooks
      # @rbs @_mcp_stopping: bool?
      # @rbs @_mcp_rendering: Hash[Symbol, untyped]?
      # @rbs @_mcp_bare: Module?
      # @rbs @_mcp_saving: bool?
      # @rbs @_mcp_page: Array[untyped]?
      # @rbs @_mcp_unpaged: untyped

      NOT_A_PAGE = %i[json xml js plain body html inline file partial renderable].freeze
      FORM = %r{(?:\A|/)(?:new|edit)\z}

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

      #: () -> untyped
      def view_assigns
        get_collection_ivar if @_mcp_unpaged
        super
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

      private

      #: () -> untyped
      def get_collection_ivar # rubocop:disable Naming/AccessorMethodName
        super || @_mcp_unpaged&.then { |rows| __send__(:set_collection_ivar, apply_pagination(rows)) }
      end
    end
  end
end
