# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The refusals for a record that was not found. One that is out of scope reads the same as one that does not exist.
    module NotFound
      # The record or the parent that a visit's URL names.
      class InUrl < Refusal::NotFound; end

      #: (Registration, String) -> Refusal
      def self.record(registration, id)
        given = id.try(:spelling)&.given || id
        missing(registration, "No #{registration.label} with id #{given.truncate(80).to_json} was found.")
      end

      #: (Registration) -> Refusal
      def self.parent(registration)
        InUrl.new("No #{registration.parent_name} with that parent_id was found.", [])
      end

      #: () -> Refusal
      def self.unknown_parent = Refusal.invalid_arguments(["parent_id is required: it cannot be read from this id."])

      #: (ExposedAction, Hash[String, untyped], ?Array[String]) -> Refusal
      def self.for_action(tool, controls, details = [])
        registration = tool.registration
        return missing(registration, "A record that this action needs was not found.") unless tool.finds_records?
        return record(registration, controls["id"]) unless tool.action.batch?

        tabs = " Records on another tab need its scope." if registration.tabs.any?
        missing(registration, "Not every id is that of a #{registration.label} on this tab.#{tabs}", details)
      end

      #: (Registration, String, ?Array[String]) -> Refusal
      def self.missing(registration, subject, details = [])
        hint = "Check parent_id; one call is for one parent." if registration.parent
        Refusal::NotFound.new([subject, hint, "Nothing was run."].compact.join(" "), details)
      end
      private_class_method :missing
    end
  end
end
