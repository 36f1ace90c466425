# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # The GET actions that are there to draw a form. Any other may do what a probe cannot hold back.
      module FormPages
        FORM = /(?<![a-z])form(?![a-z])/
        VERB_TESTS = %i[get? post? put? patch?].freeze

        #: (Admin::Registration) -> Array[Admin::Action]
        def self.of(registration)
          registration.actions.select { |one| one.name != "index" && one.verbs.include?("get") && draws?(one) }
        end

        # As `import` is for `do_import`, one may be named for the action that it leads to.
        #: (Admin::Action) -> bool
        def self.draws?(action)
          return Bytecode.names(action.body).intersect?(VERB_TESTS) if action.verbs.many?

          Bytecode.calls_only?(action.body, %i[render]) || form_template?(action) ||
            action.registration.actions.any? { |other| other.name == "do_#{action.name}" }
        end

        #: (Admin::Action) -> bool
        def self.form_template?(action)
          files = action.registration.controller.new.lookup_context
          files.find_all(action.name, files.prefixes).any? { |template| FORM.match?(template.source) }
        end

        private_class_method :draws?, :form_template?
      end
    end
  end
end
