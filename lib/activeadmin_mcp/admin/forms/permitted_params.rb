# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Which params a controller permits. No list is kept anywhere, so it is sent some, and seen to keep them.
      class PermittedParams
        # @rbs @controller: Controller
        # @rbs @key: String
        # @rbs @params: Hash[String, untyped]

        # An app may have told Rails to log, or raise on, whatever is not permitted.
        class Quiet < ActionController::Parameters
          #: () -> nil
          def self.action_on_unpermitted_parameters = nil
        end

        # What a controller would assign, or nil if it permits nothing at all.
        #: (Controller) -> Hash[String, untyped]?
        def self.of(controller)
          kept = controller.resource_params.first
          kept.to_h.with_indifferent_access unless kept.try(:permitted?) == false
        ensure
          # Or the app's later changes to `params` would be lost.
          controller[:resource_params] = nil
        end

        # `controller` is a stand-in for the one that will save, and `key` is the model's.
        #: (Controller, String) -> void
        def initialize(controller, key)
          @controller = controller
          @key = key
          @params = controller.params.to_unsafe_h
        end

        # Nil where the form must decide. The write is checked again before its body.
        #: (Hash[String, untyped]) -> Hash[String, untyped]?
        def keep(sample)
          override = SaveOverride.new(@controller)
          return if override.bypasses_permits?

          @controller.instance.params = Quiet.new(@params.merge(@key => sample))
          PermittedParams.of(@controller) || (override.present? ? nil : {})
        rescue AppError => e
          # It may need what only the real action's callbacks set up.
          AppError.expect(e)
        end

        # Params for every input of a tree, with one row for each list.
        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def sample(tree)
          tree.each_with_object({}) do |(key, node), params|
            case node
            when Html::NestedRows then params[key] = { "0" => any_row(node) }
            when Hash then params[key] = sample(node)
            else params.merge!(node.rendered.presence || { key => blank(node) })
            end
          end
        end

        private

        #: (Html::NestedRows) -> Hash[String, untyped]
        def any_row(rows) = rows.all.map { |row| sample(row) }.reduce({ "id" => "" }, :deep_merge)

        #: (untyped) -> untyped
        def blank(input)
          return {} if input.kind == :document

          input.multiple? ? [""] : ""
        end
      end
    end
  end
end
