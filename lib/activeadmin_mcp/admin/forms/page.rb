# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The page with the form for "create" or "update", or else the nearest page that the resource has.
      class Page
        # @rbs @blank_hidden_inputs: Array[String]?
        # @rbs @id: String?
        # @rbs @markup: Array[Markup?]?
        # @rbs @operation: String
        # @rbs @registration: Registration
        # @rbs @saver: untyped

        PAGES = { "create" => %w[new index], "update" => %w[edit show index] }.freeze

        # ActiveAdmin 3's page is its own layout, with a menu and assets.
        module Bare
          #: (*untyped) -> void
          def build(*) = div { main_content }
        end

        attr_reader :stop #: Reading::Stop
        # The stored record, for an update.
        attr_reader :record #: untyped

        #: [T] (Reading::Tour, String, ?String?, ?view: bool) { (Page) -> T } -> T
        def self.open(tour, operation, id = nil, view: false)
          action = PAGES.fetch(operation).find { |page| tour.has?(page) }
          view &&= %w[new edit].include?(action)
          return tour.open(action, id:, view:) { |stop| yield new(stop, operation, id) } if action

          tour.reader.at_door([tour.registration]) do |visit|
            yield new(Reading::Stop.new(tour, visit, visit.controller), operation, id)
          end
        end

        # The attributes that a record's edit form shows to this user. A form that raises shows none.
        #: (Reading::Tour, String) -> Array[String]
        def self.shown_names(tour, id) = Page.read(tour, id, &:shown_names) || []

        # Yields a record's edit form as it is drawn, or with no `id` the new one. Nil if this user gets no such page.
        #: [T] (Reading::Tour, String?) { (Form) -> T } -> T?
        def self.read(tour, id)
          return unless tour.has?(id ? "edit" : "new")

          Page.open(tour, id ? "update" : "create", id) do |page|
            yield Untranslated.during { Reader.new(page) }.drawn_form
          end
        rescue Refusal
          nil
        end

        #: (Reading::Stop, String, String?) -> void
        def initialize(stop, operation, id)
          @stop = stop
          @operation = operation
          @id = id
          @registration = stop.registration
          found = form_page? ? stop.reach { open_form } : id && Gates::Lookup.record(saver, id)
          @record = Records::Stored.copy(Admin.undecorate(found)) || raise(ActiveRecord::RecordNotFound) if id
        end

        # The ids in its address that the write's will have too.
        #: () -> Hash[Symbol, String]
        def ids
          own = { id: @id, @registration.parent&.to_param => stop.tour.parent_id }.compact
          return own unless stop.controller.instance_of?(@registration.controller)

          own.merge(stop.visit.request.path_parameters.slice(*own.keys))
        end

        # A stand-in for the controller that will save.
        #: () -> untyped
        def saver = @saver ||= StandIn.build(stop.visit, @registration, action: @operation, params: ids)

        #: () -> void
        def authorize
          Writing::Operation.new(@registration, @operation).authorize(saver, record && saver.send(:resource))
        end

        # Nil if the page has no form.
        #: () -> Markup?
        def markup = (@markup ||= [(draw if form_page?)]).first

        # The hidden inputs that the resource's `new` form draws empty.
        #: () -> Array[String]
        def blank_hidden_inputs
          @blank_hidden_inputs ||= new_form_hidden_values.filter_map { |name, value| name if value.blank? }
        end

        private

        #: () -> Hash[String, untyped]
        def new_form_hidden_values
          return Reader.new(self).drawn_form.inside.hidden_values unless @id

          Page.read(stop.tour, nil) { |form| form.inside.hidden_values }.to_h
        end

        #: () -> bool
        def form_page? = %w[new edit].include?(stop.controller.action_name)

        # `resource` and `build_resource` authorize nothing if a callback has already set the record.
        #: () -> untyped
        def open_form
          controller = stop.controller
          id = @id
          found = id ? Gates::Lookup.record(controller, id) : controller.send(:build_resource)
          found.tap { controller.send(:authorize_resource!, found) }
        end

        # A `button_to` is a form too, and may go to the same address.
        #: () -> Markup?
        def draw
          html, long_lists = ChoiceLimit.apply { stop.draw(Bare) }
          forms = Markup.all_in(html, long_lists)
          verbs = @operation == "create" ? %w[post] : %w[patch put]
          found = forms.select { |form| verbs.include?(form.verb) && saves?(form.path) }
          return found.size > 1 ? found.max_by(&:size) : found.first if found.any? || forms.empty?

          raise Refusal.new(:not_available, "#{@registration.name}'s form is not sent to its #{@operation} action.")
        end

        #: (String) -> bool
        def saves?(path)
          own = path.delete_prefix(stop.visit.request.script_name)
          Writing::Operation.new(@registration, @operation).all_routes.any? { |route| route.path.match(own) }
        end
      end
    end
  end
end
