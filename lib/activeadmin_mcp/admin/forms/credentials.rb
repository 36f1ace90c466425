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
          keys = Array(model.try(:authentication_keys)).map { |key, _| key.to_s }
          columns = names.map do |name|
            [name, ( #: untyped
                                     model.type_for_attribute(name).type if model.has_attribute?(name))]
          end
          (names & (SIGN_IN_KEYS + keys)) | Secrets.rule.select(columns, { hide: [], reveal: [] })
        end
      end
    end
  end
end
