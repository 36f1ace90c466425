# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The addresses of records' show pages, worked out together.
    class RecordLinks
      # @rbs @opened: OpenPage
      # @rbs @parent_id: String?
      # @rbs @registration: Registration
      # @rbs @url_ids: UrlIds
      # @rbs @url_params: UrlParams

      ANY_ID = "mcp-id"

      # `one_parent` says that the records are all of the parent that the page was opened under.
      #: (OpenPage, ?one_parent: bool) -> void
      def initialize(opened, one_parent: false)
        @opened = opened
        @registration = opened.registration
        @url_ids = UrlIds.new(@registration)
        @parent_id = (opened.visit.request.path_parameters[@registration.parent.to_param] if one_parent)
        @url_params = UrlParams.new(opened.secrets)
      end

      # Nil where the resource has no show page, or the address holds what may not be told or cannot be made.
      #: (Array[untyped]) -> Array[String?]
      def of(records)
        flat = PageOpener.new(@opened.context, @registration)
        return [] unless flat.has?("show")

        found = reads.watch(records) do
          @url_ids.load_parents(records) if @registration.needs_parent? && !@parent_id
          records.map { |record| unless_secret { ids_of(record) } }
        end
        flat.urls("show", found, @opened.visit.request)
      end

      # The same for a resource that has no parent, and whose addresses hold a primary key that may be told.
      #: (Array[untyped]) -> Array[String?]
      def of_keys(keys)
        flat = PageOpener.new(@opened.context, @registration)
        return [] unless flat.has?("show")
        return flat.urls("show", keys.map { |key| { id: key.to_s } }, @opened.visit.request) unless keys.all?(Integer)

        before, _, after = flat.url("show", { id: ANY_ID }, @opened.visit.request)&.rpartition(ANY_ID) || (return [])
        keys.map { |key| "#{before}#{key}#{after}" }
      end

      # Whether the address at which this record's page was opened may be told.
      #: (untyped) -> boolish
      def tells?(record)
        reads.watch([record]) { unless_secret { param_of(record) && (!@parent_id || page_parent_id) } }
      end

      private

      #: () -> SecretReads
      def reads = @opened.secrets.reads

      #: () { () -> untyped } -> untyped
      def unless_secret
        made = nil #: untyped
        made unless reads.read_in? { made = yield }
      rescue AppError => e
        # An index may select too few columns for `to_param`, and its rows can still be read.
        AppError.expect(e)
      end

      #: (untyped) -> Hash[Symbol, untyped]?
      def ids_of(record)
        ids = { id: param_of(record) }
        if @registration.needs_parent?
          ids[@registration.parent.to_param] = @parent_id ? page_parent_id : param_of(@url_ids.parent_of(record))
        end
        ids if ids.values.all?(&:present?)
      end

      # The caller may have named the parent by its key, and so not know this.
      #: () -> String?
      def page_parent_id
        parent = Admin.undecorate(@opened.controller.parent)
        @parent_id if parent.nil? || param_of(parent)
      end

      #: (untyped) -> String?
      def param_of(record) = @url_params.of(record)
    end
  end
end
