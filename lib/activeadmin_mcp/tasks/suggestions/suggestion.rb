# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # One action's line, under comments on what only its developer can decide.
      class Suggestion
        # @rbs @action: Admin::Action
        # @rbs @body: Body
        # @rbs @controls: Controls
        # @rbs @options: Hash[Symbol, untyped]
        # @rbs @registration: Admin::Registration
        # @rbs @trial: Trial
        # @rbs @verbs: Array[String]

        BATCH_REQUEST = %w[batch_action batch_action_inputs collection_selection q scope].freeze
        GET = "It is a GET, which may still write. Add read_only: true if it changes nothing, or else " \
              "read_only: false. text: true returns its page."
        HIDDEN = "The resource has read_only: true, so this stays hidden unless it has that too."
        CONFIRM = "The browser asks before it runs. To have a person approve each call, add confirm: true."
        AUTHORIZE = "The adapter refuses this action's own name, which would hide the tool. Keep authorize: only if " \
                    "the browser runs it for the same users."
        PARTIAL = "It may read params that are not listed here. Check its body."

        # `declarations` are those of one action. Its tool's name is added to `taken`.
        #: (Array[Admin::Action], Set[String], Pages) -> void
        def initialize(declarations, taken, pages)
          @action = declarations.fetch(-1)
          @registration = @action.registration
          @verbs = declarations.flat_map(&:verbs).uniq
          @trial = Trial.new(@action)
          @body = Body.new(@action)
          @controls = pages.controls(@action)
          @body.note_controls(@controls)
          tool_name = ToolName.new(@action, @trial).claim(taken)
          @options = { kind: (@action.kind if ambiguous?), tool_name:, description:,
                       authorize: pages.permission_for(@action), format: @body.format }.compact
          @options.merge!(inputs(pages))
        end

        #: () -> String
        def to_s
          line = "mcp_action #{@action.name.to_sym.inspect}, #{pairs(@options)}"
          [*notes.map { |note| "# #{note}" }, line].join("\n")
        end

        private

        # A form says more than the body does, and holds the caller to its choices.
        #: (Pages) -> Hash[Symbol, untyped]
        def inputs(pages)
          form = pages.form_for(@action, @trial, @options.slice(:authorize))
          form ? { form: } : { params: sendable(@body.params) }.compact_blank
        end

        #: () -> bool
        def ambiguous?
          @registration.actions.any? { |other| other.kind != @action.kind && other.name.casecmp?(@action.name) }
        end

        #: () -> String
        def description
          label = @registration.label.downcase
          subject = { member: "one #{label}", batch: "the chosen #{label.pluralize}", collection: label.pluralize,
                      page: "the #{label} page" }.fetch(@action.kind)
          labels = @action.texts.first&.then { |own| [own] } || @controls.labels.first(3)
          about = "#{labels.join(" or ").presence || @action.name.humanize}, for #{subject}"
          confirmation ? "#{about}. The admin asks first: #{confirmation}" : about
        end

        #: () -> String?
        def confirmation = @action.texts.last || @controls.confirmation

        # The core refuses the names that a request needs, and those that a batch form would drop.
        #: (Hash[String, Param]) -> Hash[String, untyped]
        def sendable(params)
          # A batch form knows its own types.
          declared = params.transform_values { |param| @action.form ? {} : param.options }
          declared.select { |name, options| @trial.accepts?({ tool_name: "trial", params: { name => options } }) }
        end

        #: () -> Array[String]
        def left_out
          supplied = @action.batch? ? BATCH_REQUEST : ["format", *@action.survey[:segments].map(&:to_s)]
          (@body.params.keys | @body.other_params) - @options[:params].to_h.keys - supplied
        end

        #: () -> Array[String]
        def notes
          others = (@verbs - %w[get]).drop(1).map { |verb| "http_verb: :#{verb}" }
          [(CONFIRM if confirmation), (AUTHORIZE if @options[:authorize]), (GET if @verbs == %w[get]),
           (HIDDEN if @registration.obstacle_to("update")), *param_notes,
           ("For its other verbs, add a line with a tool_name: and #{others.join(" or ")}." if others.any?)].compact
        end

        #: () -> Array[String?]
        def param_notes
          return [] if @options[:form]

          [(PARTIAL if @body.partial?),
           ("It reads #{left_out.map(&:inspect).to_sentence}, which a tool cannot send." if left_out.any?)]
        end

        # Hash#inspect differs between Rubies.
        #: (Hash[untyped, untyped]) -> String
        def pairs(hash)
          hash.map do |key, value|
            text = value.is_a?(Hash) && value.any? ? "{ #{pairs(value)} }" : value.inspect
            "#{key.match?(/\A[a-z_]\w*\z/i) ? key : key.to_s.inspect}: #{text}"
          end.join(", ")
        end
      end
    end
  end
end
