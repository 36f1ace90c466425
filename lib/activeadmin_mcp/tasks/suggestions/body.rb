# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # Follows `params`, or a batch action's inputs, through an action's source and its controller's own methods.
      # Nothing is run. Each expression gives the Param that it stands for, or nil.
      class Body
        # @rbs @controller: untyped
        # @rbs @followed: Hash[String, Param?]
        # @rbs @formats: Array[String]
        # @rbs @locals: Hash[String, Param?]
        # @rbs @partial: bool?
        # @rbs @request: Param
        # @rbs @responder: Param
        # @rbs @root: Param

        SAME = %w[presence to_h to_unsafe_h permit! with_indifferent_access symbolize_keys compact_blank].freeze
        ACTIVE_ADMIN_READERS = %w[permitted_params resource_params].freeze

        #: (Admin::Action) -> void
        def initialize(action)
          @controller = action.registration.controller
          @root = Param.new("")
          @request = action.batch? ? Param.new("") : @root
          @responder = Param.new("")
          @followed = {}
          @formats = []
          inputs = action.body.parameters.dig(1, 1) if action.batch?
          read(action.body, inputs ? { inputs.to_s => @root } : {})
        end

        #: () -> Hash[String, Param]
        def params = @root.children

        # Takes what the pages say of its params. One that only they name counts if the body may read it unseen.
        #: (Controls) -> void
        def note_controls(controls)
          controls.files.each { |path| @root.at(path).note_file }
          controls.choices.each do |path, values|
            if @root.has?(path) || (partial? && Admin::Html::FormMarkup::PLUMBING.exclude?(path.first))
              @root.at(path).choices = values
            end
          end
        end

        # What a batch action reads beside its inputs.
        #: () -> Array[String]
        def other_params = @request == @root ? [] : @request.children.keys

        # Whether some of what it reads could not be told from the source.
        #: () -> boolish
        def partial? = @partial

        # The format to ask for, if its `respond_to` would refuse HTML.
        #: () -> Symbol?
        def format = (@formats.first&.to_sym unless @formats.intersect?(%w[html any all]))

        private

        #: (untyped, Hash[String, Param?]) -> Param?
        def read(code, locals)
          outer = @locals
          @locals = locals
          statements = Syntax.of(code)
          (statements ? value(statements) : unknown).tap { @locals = outer }
        end

        #: (untyped) -> Param?
        def value(node)
          case node
          in [:var_ref, [:@ident, name, _]] then @locals[name]
          in [:assign, [:var_field, [:@ident, name, _]], assigned] then @locals[name] = value(assigned)
          in [:paren | :bodystmt, inner, *rest] then value(inner).tap { use(rest) }
          in [:binary, left, :"||", right] then value(left).tap { use(right) }
          in [:assoc_new, [:@label, "params:", _], nil] then unknown
          in [:method_add_block, call, block] then with_block(call, block)
          in [Array, *] then node.map { |statement| value(statement) }.last
          else other(node)
          end
        end

        #: (untyped) -> Param?
        def other(node)
          call = Syntax.call(node)
          return invoke(*call) if call

          use(*node) if node.is_a?(Array)
        end

        # All of the params, handed to other code, may be read there.
        #: (*untyped) -> nil
        def use(*nodes)
          nodes.each { |node| (node in [Array, *]) ? use(*node) : (unknown if value(node) == @root) }
          nil
        end

        #: () -> nil
        def unknown
          @partial = true
          nil
        end

        # A block is a default for `fetch`, and one that takes pairs tells a hash from a list.
        #: (untyped, untyped) -> Param?
        def with_block(call, block)
          receiver, name, arguments = Syntax.call(call)
          names = Syntax.block_parameters(block)
          names.each { |local| @locals[local] = (@responder if name == "respond_to") }
          value(receiver)&.note_type(:object) if name == "each" && names.size == 2
          (name == "fetch" ? invoke(receiver, "[]", arguments.to_a) : value(call)).tap { use(block) }
        end

        #: (untyped, String, Array[untyped]) -> Param?
        def invoke(receiver, name, arguments)
          subject = value(receiver)
          @formats << name if subject == @responder
          return read_from(subject, name, arguments) if subject

          use(*arguments)
          receiver ? nil : call_own(name)
        end

        #: (String) -> Param?
        def call_own(name)
          return @request if name == "params"
          return unknown if ACTIVE_ADMIN_READERS.include?(name)

          @followed.fetch(name) do
            @followed[name] = nil
            @followed[name] = own_method(name)&.then { |method| read(method, {}) }
          end
        end

        # The methods that all controllers share, such as signing in, read no params of this action's.
        #: (String) -> untyped
        def own_method(name)
          return unless @controller.method_defined?(name) || @controller.private_method_defined?(name)

          method = @controller.instance_method(name)
          path = method.source_location&.first
          method if path && @controller.superclass.ancestors.exclude?(method.owner) && !Admin.own_file?(path)
        end

        #: (Param, String, Array[untyped]) -> Param?
        def read_from(param, name, arguments)
          case name
          when "[]", "delete" then child(param, arguments.first)
          when "dig" then dig(param, *arguments)
          when "fetch", "require" then fetch(param, *arguments)
          when "permit", "slice", "values_at", "key?", "has_key?", "extract!" then narrow(param, arguments)
          when "expect" then param.permit(arguments) { unknown }.each(&:required).then { _1.first if _1.one? }
          else convert(param, name, arguments)
          end
        end

        #: (Param, String, Array[untyped]) -> Param?
        def convert(param, name, arguments)
          use(*arguments)
          param.note_type(Param::TYPES[name])
          return param if SAME.include?(name)

          unknown if param == @root
        end

        #: (Param, ?untyped, *untyped) -> Param?
        def fetch(param, key = nil, *defaults)
          use(*defaults)
          child(param, key)&.tap { |found| found.required if defaults.empty? }
        end

        #: (Param, ?untyped, *untyped) -> Param?
        def dig(param, key = nil, *deeper) = child(param, key)&.then { deeper.empty? ? _1 : dig(_1, *deeper) }

        #: (Param, untyped) -> Param?
        def child(param, key)
          name = Syntax.text(key)
          name ? param[name] : use(key) || unknown
        end

        # A copy has the same children, but no longer stands for all of the params.
        #: (Param, Array[untyped]) -> Param
        def narrow(param, filters) = param.dup.tap { param.permit(filters) { unknown } }
      end
    end
  end
end
