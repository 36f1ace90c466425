# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The addresses of records' show pages, worked out together.
    class RecordLinks
      # @rbs @opened: OpenPage
      # @rbs @parent_id: String?
      # @rbs @registration: Registration
      # @rbs @url_ids: UrlIds

      # `one_parent` says that the records are all of the parent that the page was opened under.
      #: (OpenPage, ?one_parent: bool) -> void
      def initialize(opened, one_parent: false)
        @opened = opened
        @registration = opened.registration
        @url_ids = UrlIds.new(@registration)
        @parent_id = (opened.visit.request.path_parameters[@registration.parent.to_param] if one_parent)
      end

      # Nil where the resource has no show page, or the address holds a secret or cannot be made.
      #: (Array[untyped]) -> Array[String?]
      def of(records)
        flat = PageOpener.new(@opened.context, @registration)
        return [] unless flat.has?("show")

        reads = @opened.secrets.reads
        found = reads.watch(records) do
          @url_ids.load_parents(records) if @registration.needs_parent? && !@parent_id
          records.map { |record| unless_secret(reads) { ids_of(record) } }
        end
        flat.urls("show", found, @opened.visit.request)
      end

      private

      #: (SecretReads) { () -> Hash[Symbol, untyped]? } -> Hash[Symbol, untyped]?
      def unless_secret(reads)
        ids = nil #: Hash[Symbol, untyped]?
        ids unless reads.read_in? { ids = yield }
      end

      #: (untyped) -> Hash[Symbol, untyped]?
      def ids_of(record)
        ids = { id: record.to_param }
        ids[@registration.parent.to_param] = @parent_id || @url_ids.parent_id_of(record) if @registration.needs_parent?
        ids if ids.values.all?(&:present?)
      rescue AppError => e
        # An index may select too few columns for `to_param`, and its rows can still be read.
        AppError.expect(e)
      end
    end
  end
end
