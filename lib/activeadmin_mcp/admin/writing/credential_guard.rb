# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Writing
      # Stops a write that puts one of the caller's values into an admin user's credentials by way of another
      # record, as a delegated setter or a callback can. It raises inside that user's own save.
      class CredentialGuard
        # @rbs @approved: Array[String]
        # @rbs @given: Array[String]

        # `approved` are the sign-in keys that the write names itself, for which a person is asked.
        #: (Array[untyped], Array[String]) -> void
        def initialize(values, approved)
          # Devise keeps a new address apart until it is confirmed.
          @approved = approved.include?("email") ? approved | ["unconfirmed_email"] : approved
          @given = values.flatten.grep(String).compact_blank.map { |value| value.strip.downcase }
        end

        #: (Effects::Change) -> void
        def call(change)
          model = change.record.class
          return unless Forms::Credentials.held_by?(model)

          names = given_among(change) - @approved - Catalog.current.registrations_of(model).flat_map(&:writable)
          return if names.empty?

          problem = "It would set an admin user's #{names.to_sentence}, which that resource's writable: does not name."
          raise Refusal.new(:invalid_arguments, "#{problem} See effects.", [problem])
        end

        private

        # Devise and has_secure_password keep a new password outside the attributes.
        #: (Effects::Change) -> Array[String]
        def given_among(change)
          record = change.record
          values = Forms::Credentials.among(record.class, change.earlier.keys).index_with { |name| record[name] }
          values["password"] = record.instance_variable_get(:@password) if values.any?
          values.select { |_, value| value.is_a?(String) && @given.include?(value.strip.downcase) }.keys
        end
      end
    end
  end
end
