# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The attributes by which an admin user signs in.
      module Credentials
        SIGN_IN_KEYS = %w[email email_address unconfirmed_email].freeze

        # A second model on the users' table holds them too.
        #: (untyped) -> bool
        def self.held_by?(model)
          ActiveadminMcp.config.user_class.safe_constantize.try(:table_name) == model.table_name
        end

        # Those that name the user, and are no secret.
        #: (untyped) -> Array[String]
        def self.sign_in_keys(model) = SIGN_IN_KEYS | model.try(:authentication_keys).to_a.map { |key, _| key.to_s }

        # Whatever `reveal:` says.
        #: (untyped, Array[String]) -> Array[String]
        def self.among(model, names)
          columns = names.index_with { |name| model.type_for_attribute(name).type }.to_a
          (names & sign_in_keys(model)) | HiddenAttributes.core.select(columns, { hide: [], reveal: [] })
        end
      end
    end
  end
end
