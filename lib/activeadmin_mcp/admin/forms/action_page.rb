# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The page with an action's form, opened as a probe. It is drawn only once the action's own gates have passed.
      class ActionPage
        # @rbs @ids: Hash[Symbol, String]
        # @rbs @objects: Array[[String?, untyped]]
        # @rbs @secret_read: bool

        attr_reader :opened #: OpenPage
        attr_reader :tool #: ExposedAction
        # A member action's record.
        attr_reader :record #: untyped
        attr_reader :markup #: Html::ActionMarkup
        # The format that the form's address asks for.
        attr_reader :format #: String?

        # `controls` are the gem's own arguments, and `ids` those in the action's address.
        #: [T] (CallContext, ExposedAction, Hash[String, untyped], Hash[Symbol, String]) { (ActionPage) -> T } -> T
        def self.open(context, tool, controls, ids)
          opener = PageOpener.new(context, tool.registration, ids[tool.registration.parent&.to_param])
          unless opener.has?(tool.form_page)
            raise ActionFormFinder.refusal(tool, "#{tool.registration.name} has no #{tool.form_page} page")
          end

          query = controls.slice("scope", "q")
          query["q"] = Gates::StoredFilters.of(tool.registration.model, query["q"]) if query["q"]
          opener.open(tool.form_page, id: (ids[:id] if tool.form_on_record?), query:) do |opened|
            yield new(opened, tool, controls, ids)
          end
        end

        #: (OpenPage, ExposedAction, Hash[String, untyped], Hash[Symbol, String]) -> void
        def initialize(opened, tool, controls, ids)
          @opened = opened
          @tool = tool
          @ids = ids
          @objects = []
          @secret_read = false
          @record = pass_gates(controls)
          html, long_lists = draw
          @markup, @format = ActionFormFinder.new(opened, tool, ids, record).find(html, long_lists)
          markup.remove(tool.param_names + (tool.action.batch? ? %w[collection_selection] : []))
        end

        # The name that its builder puts the inputs under, and the object that it is built on.
        #: () -> [String?, untyped]
        def scope_and_object = markup.object_index&.then { |index| @objects[index] } || [nil, nil]

        #: () -> Array[String]
        def blank_hidden_inputs
          inputs = markup.tree.values.grep(Hash).flat_map(&:values).grep(Html::Input)
          inputs.select { |input| input.kind == :hidden && input.value.blank? }.map(&:key)
        end

        # Whether what a field draws must not be told. Without a column, nothing says where its value came from.
        #: (Field) -> bool
        def withholds?(field)
          return false if field.storage.column
          return true if @secret_read && field.input.kind == :text

          registration = opened.registration
          registration.active_record? && !opened.secrets.rule.allows?(registration.model, [field.name])
        end

        private

        # A batch form can be described before any record is picked.
        #: (Hash[String, untyped]) -> untyped
        def pass_gates(controls)
          gate = Gates::Gate.for(tool, gated_controller, controls, opened.context.agent)
          records = gate.is_a?(Gates::Batch) && !controls.key?("ids") ? gate.live.then { [] } : gate.pass
          records.first unless tool.action.batch?
        end

        # The index cannot look up the record of a form in one of its rows.
        #: () -> Controller
        def gated_controller
          return opened.controller unless tool.action.kind == :member && !tool.form_on_record?

          UndispatchedController.build(opened.visit, opened.registration, action: tool.action.name, params: @ids)
        end

        #: () -> [String, Array[Html::UndrawnChoices]]
        def draw
          reads = opened.secrets.reads
          Html::ChoiceLimit.apply do
            html = ""
            Html::FormObjects.noting(@objects) do
              opened.watching_secrets([record]) do
                @secret_read = reads.read_in? { html = Html::SecretLabels.during(reads) { content } }
              end
            end
            html
          end
        end

        #: () -> String
        def content
          return whole_page unless tool.action.form

          Html::BatchDialog.draw(opened.view, Gates::BatchMenu.new(tool.action, opened.controller).form)
        end

        #: () -> String
        def whole_page
          controller = opened.controller
          controller[:_mcp_page] = [record.id] if record.is_a?(ActiveRecord::Base) && tool.form_page == "index"
          page = opened.draw_whole
          # Nothing on the index says which of its dialogs is whose.
          tool.partial ? controller.view_context.render(tool.partial).to_s : page
        rescue ActionController::UnknownFormat
          raise ActionFormFinder.refusal(tool, "#{tool.registration.name}'s #{tool.form_page} page is no HTML")
        end
      end
    end
  end
end
