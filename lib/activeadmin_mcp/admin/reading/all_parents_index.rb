# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # A plainly nested index, opened under one parent with the children of all of them in that one's place.
      class AllParentsIndex < Index
        # @rbs @nesting: NestedResource

        # Notes whether the app's code looks at the parent, since it may then treat another one differently.
        class Opener < PageOpener
          attr_accessor :children #: untyped
          attr_accessor :looked #: bool?

          private

          #: (Controller) -> void
          def prepare_controller(controller)
            rows = children
            controller.instance.define_singleton_method(:end_of_association_chain) do
              send(:apply_scopes_if_available, rows)
            end
            controller.watch_param(registration.parent.to_param.to_s) do |path|
              look if controller.action_name == "index" && !(controller[:_mcp_arrived] && library?(path))
            end
          end

          #: (OpenPage) -> OpenPage
          def arrive(opened)
            opened.controller[:_mcp_arrived] = true
            super.tap { watch(opened.controller.parent) }
          end

          #: (untyped) -> void
          def watch(parent)
            param = parent.to_param
            parent.define_singleton_method(:to_param) { param }
            on_look = -> { look }
            hook = Module.new { define_method(:mcp_look) { |&read| on_look.call.then { read.call } } }
            Admin.prepend_to(BlankRecord::Watcher.watch(parent), hook)
          end

          # A column that looks is drawn under each row's own parent, and only hands over no value.
          #: () -> bool
          def look = Blocks::Trial.current&.stop || (self.looked = true)

          #: (String?) -> bool
          def library?(path) = Admin.own_file?(path) || path.to_s.start_with?(AppError::OWN_FOLDER)
        end

        # Nil unless the rows, tabs, filters and columns are the same under any parent.
        #: (CallContext, Registration, String, untyped, Hash[Symbol, untyped]) -> PageOpener?
        def self.opener(context, registration, parent_id, parents, request)
          nesting = NestedResource.new(context, registration)
          return unless nesting.uniform?

          opener = Opener.new(context, registration, parent_id)
          opener.children = nesting.all_children(parents)
          opener if opener.if_offered { AllParentsIndex.open(opener, **request.except(:view), &:same_for_all?) }
        end

        #: () -> bool
        def same_for_all?
          # Asked for only to see whether they look.
          [tabs.shown, filters.all, @page.columns, @csv.columns]
          opener = opened.opener #: untyped
          !@touched && cap.nil? && !opener.looked
        end

        # Each record is drawn under its own parent.
        #: (Hash[untyped, Pages::CellTexts], ReadableAttributes, ?Array[String]?) -> void
        def fill(displays, readable, labels = nil)
          return unless displays.any? && drawing(readable, labels).any?

          controller = opened.controller
          nesting.parents_of(displays.keys).each do |parent, records|
            controller[registration.parent.target_name] = parent
            controller[:parent] = parent
            controller[:association_chain] = [parent]
            controller.params[registration.parent.to_param] = parent.to_param
            super(displays.slice(*records), readable, labels)
          end
        end

        # A guard on the show page may go by the parent.
        #: () -> bool
        def show_hands_everything? = !nesting.own_callbacks?("show") && super

        private

        #: () -> NestedResource
        def nesting = @nesting ||= NestedResource.new(opened.context, registration)
      end
    end
  end
end
