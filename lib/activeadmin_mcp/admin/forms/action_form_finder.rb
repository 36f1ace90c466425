# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Forms
      # Finds the one form on a page that leads to an action, for the record and the parent that the call is about.
      class ActionFormFinder
        # @rbs @ids: Hash[Symbol, String]
        # @rbs @opened: OpenPage
        # @rbs @record: untyped
        # @rbs @tool: ExposedAction

        CURE = "In its mcp: options, `form: :name` names the GET action that draws its form, or `params:` can take " \
               "the place of form:."
        NO_DIALOG = "the batch action has no partial: or form: that draws a form"
        UPDATES = %w[put patch].freeze

        #: (ExposedAction, String) -> Refusal
        def self.refusal(tool, reason)
          Refusal.new(:not_available, "#{tool.name} cannot be used: #{reason}. Nothing was run. #{CURE}")
        end

        #: (OpenPage, ExposedAction, Hash[Symbol, String], untyped) -> void
        def initialize(opened, tool, ids, record)
          @opened = opened
          @tool = tool
          @ids = ids
          @record = record
        end

        # Gives its markup, and the format in its address.
        #: (String, Array[Html::UndrawnChoices]) -> [Html::ActionMarkup, String?]
        def find(html, long_lists)
          require "nokogiri"
          forms = Nokogiri::HTML5(html).xpath("descendant::form")
          all = forms.filter_map { |form| candidate(form, long_lists) }
          found = all.uniq { |markup, format| [markup.outline, format] }
          return found.fetch(0) if found.one?

          reason = found.empty? ? none : "#{page} has #{found.size} different forms for it"
          raise ActionFormFinder.refusal(@tool, reason)
        end

        private

        #: () -> String
        def page = "#{@tool.registration.name}'s #{@tool.form_page} page"

        #: () -> String
        def none
          return NO_DIALOG if @tool.action.batch? && @tool.form_page == "index"

          subject = ", for this record" if @ids[:id]
          "#{page} shows this user no form that can be sent to it by #{@tool.verb.upcase}#{subject}"
        end

        #: (untyped, Array[Html::UndrawnChoices]) -> [Html::ActionMarkup, String?]?
        def candidate(form, long_lists)
          return [Html::ActionMarkup.new(form, long_lists, []), nil] if own_dialog?(form)

          leading = Html::SubmitButton.all_in(form).index_with { |button| segments(button) }.compact
          leading.select! { |button, _| names_batch_action?(form, button) } if @tool.action.batch?
          [Html::ActionMarkup.new(form, long_lists, leading.keys), leading.values.first&.[]("format")] if leading.any?
        end

        #: (untyped) -> boolish
        def own_dialog?(form)
          form.key?("data-batch-action-form") && (@tool.action.form || @tool.partial)
        end

        #: (untyped, Html::SubmitButton) -> bool
        def names_batch_action?(form, button)
          drawn = form.at_xpath("descendant::input[@type='hidden'][@name='batch_action']/@value")&.value
          (button.query["batch_action"] || button.params["batch_action"] || drawn) == @tool.action.name
        end

        # What its path gives the action's route, if it leads there.
        #: (Html::SubmitButton) -> Hash[String, String?]?
        def segments(button)
          return unless button.verb == @tool.verb || ([button.verb, @tool.verb] - UPDATES).empty?

          request = @opened.visit.request
          path = button.path(request.path).delete_prefix(request.script_name)
          match = @tool.action.routes(button.verb).filter_map { |route| route.path.match(path) }.first or return
          found = match.names.zip(match.captures).to_h
          found if own_record?(found["id"])
        end

        # A page may have the same form for other records too.
        #: (String?) -> bool
        def own_record?(id)
          id.nil? || [@ids[:id], @record&.to_param, @record.try(:id)&.to_s].include?(Rack::Utils.unescape_path(id))
        end
      end
    end
  end
end
