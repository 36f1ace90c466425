# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # The params whose lists and children a record's `version` covers: those that its form can write. They are
      # asked of the permitted params, which costs no page, and of the form where those do not say.
      module VersionedParams
        # No model has this, so a controller that keeps it permits everything.
        ANYTHING = "mcp_anything"

        # The version of a record on a page that is not its form.
        #: (OpenPage, untyped) -> String?
        def self.version(opened, record)
          names = of(opened.visit, opened.registration, record) do
            FormPage.read(opened.opener, record.to_param) { |form| form.inside.names }
          end
          Records::Version.new(opened.registration.model).of(record, names)
        end

        # The block gives the form's names.
        #: (Visit, Registration, untyped) { () -> Array[String]? } -> Array[String]
        def self.of(visit, registration, record)
          names = Records::Version.new(registration.model).names
          return [] if names.empty? || Gates::Operation.new(registration, "update").obstacle

          params = visit.request.path_parameters.except(:controller, :action).merge(id: record.to_param)
          saver = UndispatchedController.build(visit, registration, action: "update", params:)
          saver.set_resource_ivar(saver.apply_decorations(record))
          permits = PermittedParams.new(saver, registration.config.param_key.to_s)
          kept = ["", [""], { "0" => {} }].map { |shape| permits.keep([*names, ANYTHING].index_with(shape)) }
          kept.all? && kept.none? { |params| params&.key?(ANYTHING) } ? kept.compact.flat_map(&:keys) : yield.to_a
        end
      end
    end
  end
end
