# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The options of a list that a script fetches for an association: the records that this user can read through
      # their own resource. What the script's address would answer cannot be worked out.
      class FetchedChoices
        # @rbs @link: untyped
        # @rbs @model: untyped
        # @rbs @context: CallContext

        #: (CallContext, untyped) -> void
        def initialize(context, link)
          @context = context
          @link = link
          @model = link.klass unless link.polymorphic?
        end

        #: () -> bool
        def complete? = false

        #: () -> Array[Hash[Symbol, String]]
        def options = []

        #: () -> bool
        def blank_offered? = true

        #: (Array[String]) -> Array[String]
        def missing(values)
          resources.reduce(values) do |rest, resource|
            next rest if rest.empty?

            found = readable(resource, key => rest).flat_map(&:to_a)
            rest - with_adapter(resource) { |reads| found.select(&reads) }.map { |record| record[key].to_s }
          end
        end

        # Labels are given only from the resources that the token reaches.
        #: (String | Array[String], Integer) -> Array[Hash[Symbol, String]]
        def search(text, most)
          found = resources.select { |resource| @context.agent.reaches?(resource) }.flat_map do |resource|
            name = label_method(resource)
            lists = readable(resource, {})
            with_adapter(resource) do |reads|
              lists.flat_map do |rows|
                Html::LabelSearch.for(text).among(rows, name, most) do |one|
                  option(one, name, resource) if reads.call(one)
                end
              end
            end
          end
          found.uniq { |option| option[:value] }.first(most)
        end

        #: () -> String
        def problem
          return "is a list that the page fetches, of records that no resource lets you read." if resources.empty?

          "is not a #{resources.fetch(0).label} that you can read. #{Html::Choices::FIND_IT}"
        end

        private

        #: () -> Array[Registration]
        def resources = @context.catalog.registrations_of(@model).reject(&:hidden?)

        #: () -> String
        def key = @link.association_primary_key.to_s

        #: (Registration, Hash[String, untyped]) -> Array[untyped]
        def readable(resource, conditions)
          wanted = @model.where(conditions)
          Reading::AssociationTarget.of(@context, resource).rules_for(wanted).map do |rows, _|
            found = rows.once.where(conditions)
            resource.model == @model ? found : wanted.where(@model.primary_key => found.select(@model.primary_key))
          end
        end

        # Yields a test of whether the adapter lets a record be read. It may refuse one that its scope lists.
        #: (Registration) { (untyped) -> Array[untyped] } -> Array[untyped]
        def with_adapter(resource)
          asked = PageOpener.new(@context, resource).if_offered do
            @context.in_namespace([resource]) do |visit|
              controller = UndispatchedController.build(visit, resource, action: "show")
              yield ->(record) { controller.authorized?(:read, controller.apply_decorator(record)) }
            end
          end
          asked.to_a
        end

        # ActiveAdmin's own, unless the resource keeps it from being read.
        #: (Registration) -> String?
        def label_method(resource)
          names = ActiveAdmin.application.display_name_methods.map(&:to_s) - @model.reflections.keys
          name = (names - ["to_s"]).find { |one| @model.column_names.include?(one) || @model.method_defined?(one) }
          name ||= "to_s" unless @model.instance_method(:to_s).owner == Kernel
          name if name && @context.rule(resource).allows?(@model, [name])
        end

        #: (untyped, String?, Registration) -> Hash[Symbol, String]
        def option(record, name, resource)
          label = @context.secrets(resource).reads.unless_read(record) { record.public_send(name).to_s.squish } if name
          { value: record[key].to_s, label: label.presence || "#{resource.label} ##{record[key]}" }
        end
      end
    end
  end
end
