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

        # Whatever `reveal:` says.
        #: (untyped, Array[String]) -> Array[String]
        def self.among(model, names)
          keys = model.try(:authentication_keys).to_a.map { |key, _| key.to_s }
          columns = names.index_with { |name| model.type_for_attribute(name).type }.to_a
          (names & (SIGN_IN_KEYS + keys)) | Secrets.rule.select(columns, { hide: [], reveal: [] })
        end
      end
    end
  end
end
