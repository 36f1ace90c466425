# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # A batch action's records. Each must be a row that this user could tick on the index page, under
      # the given tab and filters, because most bodies quietly skip any other.
      class Batch < Gate
        # @rbs @menu: BatchMenu?

        # What the index page would show of this action, for a tool whose arguments depend on that.
        #: () -> Hash[Symbol, untyped]
        def live
          conceal_hidden_tool
          check_filters
          check_menu
          menu.live
        end

        private

        #: () -> Array[untyped]
        def find_records
          found = on_own_index(rows).index_by { |record| Ids::Key.text(record.id) }
          missing = ids - found.keys
          raise not_found(missing) if missing.any?

          found.values_at(*ids)
        end

        #: () -> void
        def check_filters
          if @controls.key?("scope") && @registration.tabs.empty?
            raise Refusal.invalid_arguments(["scope cannot be used: #{@registration.label} has no tabs."])
          end

          super
        end

        # An app that builds the index's rows its own way is asked for them, as the index.
        #: (Array[untyped]) -> Array[untyped]
        def on_own_index(records)
          return records unless @controller.own_collection?

          records & (on_index { |index| among(index.rows.once, ids) } || records)
        rescue Refusal => e
          e.code == "not_available" ? records : raise
        end

        # The :read scope, since CanCanCan's scope for :batch_action is usually empty.
        #: () -> Array[untyped]
        def rows
          readable = @controller.readable
          on_tab = @controller.apply_scoping(@controller.apply_filtering(readable))
          records = among(on_tab, ids)
          return records unless @controller.current_scope

          # A tab's block can start again from the model, outside the adapter's scope.
          records & among(@controller.readable(@registration.model.unscoped), ids)
        end

        #: (untyped, Array[String]) -> Array[untyped]
        def among(relation, ids) = Ids::Key.among(relation.all, ids).to_a

        #: (Array[String]) -> Refusal
        def not_found(missing)
          # With a parent read from one of the records, which ids are missing would tell which exist.
          discreet = @registration.needs_parent? && !@controls.key?("parent_id")
          NotFound.for_action(@tool, @controls, discreet ? [] : describe(missing, "was not found"))
        end

        #: (Array[untyped]) -> void
        def authorize(records)
          refused = records.reject { |record| policy.allows?(record) }
          raise policy.refusal(describe(refused.map(&:id), "is not authorized")) if refused.any?
        end

        #: () -> void
        def check_menu
          menu.prepare
          return if menu.shown?

          raise Refusal.new(:not_permitted, "The admin does not offer this action here. It may on another tab " \
                                            "(scope) or under other filters (q). Nothing was run.")
        end

        #: (Array[untyped]) -> Array[String]
        def permission_subject(_records) = ids.dup

        #: (Array[untyped], String) -> Array[String]
        def describe(culprits, complaint)
          most = Refusal::MOST_DETAILS
          named = culprits.first(most).map { |id| "#{Ids::Key.text(id).truncate(80)} #{complaint}." }
          culprits.size > most ? [*named, "The same goes for #{culprits.size - most} more."] : named
        end

        #: () -> Array[String]
        def ids = @controls.fetch("ids")

        #: () -> BatchMenu
        def menu = @menu ||= BatchMenu.new(@tool.action, @controller)
      end
    end
  end
end
