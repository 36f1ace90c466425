# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # Works out the ids in a visit's URL from the ones that the agent gave. It looks outside the
    # user's scope, so what it finds is only ever an address: the visit's gates still decide.
    class Locator
      # @rbs @model: untyped
      # @rbs @parent: untyped
      # @rbs @registration: Registration

      # One wording, so that a record out of scope reads the same as one that does not exist.
      #: (Registration, String) -> Refusal
      def self.not_found(registration, id)
        missing(registration, "No #{registration.label} with id #{id.truncate(80).to_json} was found.")
      end

      #: (Tools::Action, Hash[String, untyped], ?Array[String]) -> Refusal
      def self.not_found_by(tool, controls, details = [])
        registration = tool.registration
        return missing(registration, "A record that this action needs was not found.") unless tool.finds_records?
        return not_found(registration, controls["id"]) unless tool.action.batch?

        tabs = " Records on another tab need its scope." if registration.tabs.any?
        missing(registration, "Not every id is that of a #{registration.label} on this tab.#{tabs}", details)
      end

      #: (Registration, String, ?Array[String]) -> Refusal
      def self.missing(registration, subject, details = [])
        hint = "Check parent_id; one call is for one parent." if registration.parent
        Refusal::NotFound.new([subject, hint, "Nothing was run."].compact.join(" "), details)
      end

      #: (Registration) -> void
      def initialize(registration)
        @registration = registration
        @model = registration.model
        @parent = registration.parent
      end

      #: (Hash[String, untyped]) -> Hash[Symbol, String]
      def ids(controls)
        ids = controls.key?("id") ? { id: controls["id"] } : {} #: Hash[Symbol, String]
        controls.key?("parent_id") ? ids.merge(@parent.to_param => controls["parent_id"]) : ids
      end

      # The parent of the record that `id` or `ids` names. The block gives the refusal for no such record.
      #: (Hash[String, untyped]) { () -> Refusal } -> String
      def parent_id_for(controls)
        raise unknown_parent unless parent_association

        record = controls.key?("id") ? by_url_id(controls["id"]) : by_primary_key(controls["ids"].grep(String))
        (record && parent_id_of(record)) or raise yield
      end

      # Where the agent gave primary keys and the admin's URLs hold slugs, those slugs.
      #: (Hash[String, untyped]) -> Hash[Symbol, String]
      def slugs(controls)
        slugs = { id: slug(@model, controls["id"]) }
        slugs[@parent.to_param] = slug(@parent.target.try(:resource_class), controls["parent_id"]) if @parent
        slugs.compact
      end

      #: (untyped) -> String?
      def parent_id_of(record)
        return unless parent_association

        parent_model = parent_association.polymorphic? ? @parent.target.resource_class : parent_association.klass
        parent = parent_model.unscoped { record.public_send(parent_association.name) }
        parent.to_param if parent.is_a?(parent_model)
      end

      #: () -> untyped
      def parent_association
        return unless @registration.active_record?

        @model.reflect_on_association(@parent.target_name) ||
          @model.reflect_on_all_associations(:belongs_to).find { |link| link.foreign_key == @parent.to_param.to_s }
      end

      private

      #: (untyped, String?) -> String?
      def slug(model, id)
        return unless id && model.respond_to?(:unscoped) && model.primary_key.is_a?(String)

        record = model.unscoped.find_by(model.primary_key => id)
        record.to_param if record&.id.to_s == id && record.to_param != id
      end

      # A slug may be unique only within its parent, so only a primary key can name the parent.
      #: (String) -> untyped
      def by_url_id(id)
        finder = @registration.controller.resources_configuration.dig(:self, :finder)
        found = finder && by_finder(finder, id)
        return found if found
        return by_primary_key([id]) if finder || @model.type_for_attribute(@model.primary_key).type != :integer

        id.match?(/\A\d/) ? by_primary_key([id]) : raise(unknown_parent)
      end

      #: (Symbol, String) -> untyped
      def by_finder(finder, id)
        found = attempt { @model.unscoped.public_send(finder, id) } or return
        raise unknown_parent if attempt { @model.unscoped.excluding(found).public_send(finder, id) }

        found
      end

      #: (Array[String]) -> untyped
      def by_primary_key(ids) = @model.unscoped.find_by(@model.primary_key => ids)

      #: () { () -> untyped } -> untyped
      def attempt
        yield
      rescue ActiveRecord::RecordNotFound
        nil
      end

      #: () -> Refusal
      def unknown_parent = Refusal.invalid_arguments(["parent_id is required: it cannot be read from this id."])
    end
  end
end
