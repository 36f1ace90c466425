# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Makes a Form of an action's page. No params are permitted ahead of its body, so the markup alone decides.
      class ActionFormReader
        # @rbs @object: untyped
        # @rbs @page: ActionPage
        # @rbs @registration: Registration
        # @rbs @scope: String?
        # @rbs @tree: Hash[String, untyped]

        #: (ActionPage) -> void
        def initialize(page)
          @page = page
          @registration = page.opened.registration
          @tree = page.markup.tree
          @scope, @object = page.scope_and_object
        end

        #: () -> Form
        def form
          model, record = model_and_record
          rules = Rules.new(@page.opened.context, @registration, model, nil).for_action(@page)
          inside = Fieldset.new(@tree.fetch(key, {}), rules, record, owner: @page, saved: !record.nil?)
          outside = Fieldset.new(@tree.except(key), rules.outside, nil, owner: @page, saved: false)
          Form.new(@page, key, inside, outside, source: "form")
        end

        private

        # The name that the inputs are under, which a caller leaves out. It is empty where they share none.
        #: () -> String
        def key
          branches = @tree.select { |_, node| node.is_a?(Hash) && node.keys.none?(/\A\d+\z/) }.keys
          ([@scope, own_key] & branches).first || (branches.first if branches.one?) || ""
        end

        #: () -> String?
        def own_key = (@registration.config.param_key.to_s if @registration.active_record?)

        #: () -> [untyped, untyped]
        def model_and_record
          object = Admin.undecorate((@object if key == @scope).presence || (@page.record if key == own_key))
          return [(@registration.model if key == own_key && !object), nil] unless object.class < ActiveRecord::Base

          [object.class, (Records::Stored.copy(object) if object.persisted?)]
        end
      end
    end
  end
end
