# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Safeguards
      # A call's arguments for the audit trail, without secrets or what the app's `filter_parameters` keeps from its
      # log.
      module LoggedArguments
        # As JSON text.
        #: (ToolCall) -> String
        def self.of(call)
          json = call.concealed_arguments
          given = with_documents(JSON.parse(json, max_nesting: false))
          filters = Rails.application.config.filter_parameters.dup
          filter = Admin::Catalog.current.once([self, filters]) { ActiveSupport::ParameterFilter.new(filters) }
          # A dotted name, such as "user.email", is the form's own.
          key = call.registration&.then { |resource| resource.config.param_key unless resource.page? }
          names = [given, { key.to_s => given["attributes"] }].flat_map { |one| changed_keys(one, filter.filter(one)) }
          # The core does the filtering, since it keeps every digit and also finds a copy under another name.
          names.empty? ? json : call.conceal(json, names.uniq)
        end

        # Models send objects as JSON text.
        #: (untyped) -> untyped
        def self.with_documents(value)
          case value
          when Hash then value.transform_values { |item| with_documents(item) }
          when Array then value.map { |item| with_documents(item) }
          when String then Records::ColumnText.document(value)&.then { |inner| with_documents(inner) } || value
          else value
          end
        end

        #: (untyped, untyped) -> Array[String]
        def self.changed_keys(given, filtered)
          return given.zip(filtered).flat_map { |one, other| changed_keys(one, other) } if given.is_a?(Array)
          return [] unless given.is_a?(Hash)

          given.reject { |key, value| filtered[key] == value }.flat_map do |key, value|
            [Hash, Array].any? { |kind| [value, filtered[key]].all?(kind) } ? changed_keys(value, filtered[key]) : key
          end
        end

        private_class_method :with_documents, :changed_keys
      end
    end
  end
end
