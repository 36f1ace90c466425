# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # A resource's own finder, asked on stand-ins. No member action's callbacks run, since they would
      # act on a record that may not be the one meant.
      class Finder
        # @rbs @found: Hash[String, untyped]
        # @rbs @parent_id: String?
        # @rbs @registration: Registration
        # @rbs @visit: Visit

        METHODS = %i[find_resource resource].freeze
        MOST_TWINS = 11

        # The block's value, or nil if the admin keeps this user out, which the call's own visit will say.
        # The index's callbacks run first if they can, because the scope may need what they set.
        #: [T] (CallContext, Registration, String?) { (Finder) -> T } -> T?
        def self.open(context, registration, parent_id)
          PageOpener.new(context, registration, parent_id).open("index") do |opened|
            yield new(opened.visit, registration, opened.controller.params[registration.parent&.to_param])
          end
        rescue Refusal
          in_namespace(context, registration) { |visit| yield new(visit, registration, parent_id) }
        end

        #: [T] (CallContext, Registration) { (Visit) -> T } -> T?
        def self.in_namespace(context, registration, &)
          context.in_namespace([registration], &)
        rescue Refusal
          nil
        end

        # Whether the registration says how to find its records. A callback may still do so unseen.
        #: (Registration) -> bool
        def self.own?(registration)
          controller = registration.controller
          !controller.resources_configuration.dig(:self, :finder).nil? ||
            METHODS.any? { |name| !Admin.own_file?(controller.instance_method(name).source_location&.first) }
        end

        # Whether a model's URLs hold nothing but its primary key.
        #: (untyped) -> bool
        def self.keys_in_urls?(model)
          !model.composite_primary_key? && model.instance_method(:to_param).owner == ActiveRecord::Integration
        end

        # The other records whose `to_param` is `value`, looked for in the columns where this one keeps its own.
        #: (untyped, untyped, String) -> Array[untyped]
        def self.twins(rows, record, value)
          own = record.to_param
          columns = (record.class.column_names & record.attribute_names) - Array(rows.primary_key)
          columns.select { |name| record[name].to_s == own }.flat_map do |name|
            rows.where(name => value).limit(MOST_TWINS).select { |other| other.to_param == value && other != record }
          end
        end

        #: (Visit, Registration, ?String?) -> void
        def initialize(visit, registration, parent_id = nil)
          @visit = visit
          @registration = registration
          @parent_id = parent_id
          @found = {}
        end

        #: () -> untyped
        def model = @registration.model

        #: () -> bool
        def own? = Finder.own?(@registration)

        # The record that a URL with this id leads to, whether or not this user may open it.
        #: (String) -> untyped
        def at(param)
          @found.fetch(param) do
            found = Admin.undecorate(ActiveRecord::Base.while_preventing_writes { find(param) })
            @found[param] = (found if found.is_a?(model))
          end
        end

        # Under a parent, only its own.
        #: (untyped, String) -> Array[untyped]
        def twins(record, value) = Finder.twins(rows, record, value)

        #: (untyped) -> bool
        def reach?(record) = Visibility.include?(stand_in, record)

        private

        #: () -> untyped
        def rows
          stand_in.scoped_collection.all.except(:limit, :offset, :select)
        rescue AppError => e
          AppError.expect(e) || model.unscoped
        end

        # A finder that raises finds nothing here. The call's own visit still checks the record that it gets.
        #: (String) -> untyped
        def find(param)
          look_up(param)
        rescue ActiveAdmin::AccessDenied => e
          e.subject
        rescue AppError => e
          AppError.expect(e)
        end

        #: (String) -> untyped
        def look_up(param) = stand_in(id: param).tap { |one| one.set_resource_ivar(nil) }.resource

        #: (**String) -> untyped
        def stand_in(**params)
          params[@registration.parent.to_param] = @parent_id.to_s if @parent_id
          UndispatchedController.build(@visit, @registration, action: params.key?(:id) ? "show" : "index", params:)
        end
      end
    end
  end
end
