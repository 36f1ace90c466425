# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The page with the form for "create" or "update", or else the nearest page that the resource has.
      class FormPage
        # @rbs @blank_hidden_inputs: Array[String]?
        # @rbs @id: String?
        # @rbs @markup: Array[Html::FormMarkup?]?
        # @rbs @operation: String
        # @rbs @registration: Registration
        # @rbs @saver: Controller?

        PAGES = { "create" => %w[new index], "update" => %w[edit show index] }.freeze

        # ActiveAdmin 3's page is its own layout, with a menu and assets.
        module Bare
          #: (*untyped) -> void
          def build(*) = div { main_content }
        end

        attr_reader :opened #: OpenPage
        # The stored record, for an update.
        attr_reader :record #: untyped

        #: [T] (PageOpener, String, ?String?, ?view: bool) { (FormPage) -> T } -> T
        def self.open(opener, operation, id = nil, view: false)
          action = PAGES.fetch(operation).find { |page| opener.has?(page) }
          view &&= %w[new edit].include?(action)
          return opener.open(action, id:, view:) { |opened| yield new(opened, operation, id) } if action

          opener.context.in_namespace([opener.registration]) do |visit|
            yield new(OpenPage.new(opener, visit, visit.controller), operation, id)
          end
        end

        # For a RecordPage: gives the attributes that a record's edit form shows. A form that raises shows none.
        #: (String) -> untyped
        def self.shown_names(id) = ->(opener) { FormPage.read(opener, id, &:shown_names) || [] }

        # Yields a record's edit form as it is drawn, or with no `id` the new one. Nil if this user gets no such page.
        #: [T] (PageOpener, String?, ?labels: bool) { (Form) -> T } -> T?
        def self.read(opener, id, labels: false)
          return unless opener.has?(id ? "edit" : "new")

          FormPage.open(opener, id ? "update" : "create", id) do |page|
            yield((labels ? FormReader.new(page) : Html::SkippedLabels.during { FormReader.new(page) }).drawn_form)
          end
        rescue Refusal
          nil
        end

        #: (OpenPage, String, String?) -> void
        def initialize(opened, operation, id)
          @opened = opened
          @operation = operation
          @id = id
          @registration = opened.registration
          found = form_page? ? opened.reach { open_form } : id && RecordLookup.record(saver, id)
          return unless id

          @record = Records::Stored.copy(Admin.record_in(found, @registration.model))
          raise ActiveRecord::RecordNotFound unless @record
        end

        # The ids in its address that the write's will have too.
        #: () -> Hash[Symbol, String]
        def ids
          own = { id: @id, @registration.parent&.to_param => opened.opener.parent_id }.compact
          return own unless opened.controller.instance.instance_of?(@registration.controller)

          own.merge(opened.visit.request.path_parameters.slice(*own.keys))
        end

        # A stand-in for the controller that will save.
        #: () -> Controller
        def saver
          @saver ||= UndispatchedController.build(opened.visit, @registration, action: @operation, params: ids)
        end

        #: () -> void
        def authorize
          Gates::Operation.new(@registration, @operation).authorize(saver, record && saver.resource)
        end

        # Nil if the page has no form.
        #: () -> Html::FormMarkup?
        def markup = (@markup ||= [(draw if form_page?)]).first

        # The hidden inputs that the resource's `new` form draws empty.
        #: () -> Array[String]
        def blank_hidden_inputs
          @blank_hidden_inputs ||= new_form_hidden_values.filter_map { |name, value| name if value.blank? }
        end

        private

        #: () -> Hash[String, untyped]
        def new_form_hidden_values
          return FormReader.new(self).drawn_form.inside.hidden_values unless @id

          FormPage.read(opened.opener, nil) { |form| form.inside.hidden_values }.to_h
        end

        #: () -> bool
        def form_page? = %w[new edit].include?(opened.controller.action_name)

        # `resource` and `build_resource` authorize nothing if a callback has already set the record.
        #: () -> untyped
        def open_form
          controller = opened.controller
          id = @id
          found = id ? RecordLookup.record(controller, id) : controller.build_resource
          found.tap { controller.authorize_resource!(found) }
        end

        # A `button_to` is a form too, and may go to the same address.
        #: () -> Html::FormMarkup?
        def draw
          html, long_lists = Html::ChoiceLimit.apply { Html::SecretLabels.during(opened.secrets.reads) { opened.draw(Bare) } }
          forms = Html::FormMarkup.all_in(html, long_lists)
          verbs = @operation == "create" ? %w[post] : %w[patch put]
          found = forms.select { |form| verbs.include?(form.verb) && saves?(form.path) }
          return found.size > 1 ? found.max_by(&:size) : found.first if found.any? || forms.empty?

          raise Refusal.new(:not_available, "#{@registration.name}'s form is not sent to its #{@operation} action.")
        end

        #: (String) -> bool
        def saves?(path)
          own = path.delete_prefix(opened.visit.request.script_name)
          Gates::Operation.new(@registration, @operation).all_routes.any? { |route| route.path.match(own) }
        end
      end
    end
  end
end
