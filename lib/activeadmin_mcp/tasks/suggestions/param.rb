# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Suggestions
      # A param that a body reads, and what the methods called on it say of its type.
      class Param
        # @rbs @name: String
        # @rbs @required: bool?
        # @rbs @type: Symbol?

        TYPES = {
          integer: %w[to_i], number: %w[to_f to_d], date: %w[to_date], string: %w[split strip squish downcase upcase],
          array: %w[each each_with_index map flat_map filter_map reject select uniq compact join],
          object: %w[permit! to_h to_unsafe_h each_pair keys values], file: %w[read path tempfile original_filename]
        }.flat_map { |type, methods| methods.product([type]) }.to_h.freeze

        attr_reader :children #: Hash[String, Param]
        # The values that the pages offer.
        attr_accessor :choices #: Array[String]?

        #: (String) -> void
        def initialize(name)
          @name = name
          @children = {}
        end

        #: (String) -> Param
        def [](name) = @children[name] ||= Param.new(name)

        #: (Array[String]) -> Param
        def at(path) = path.empty? ? self : self[path.fetch(0)].at(path.drop(1))

        #: (Array[String]) -> bool
        def has?(path) = path.empty? || children[path.fetch(0)]&.has?(path.drop(1)) || false

        #: () -> void
        def note_file = @type = :file

        #: () -> Param
        def required = tap { @required = true }

        #: (Symbol?) -> void
        def note_type(type)
          @type = type if @type.nil?
        end

        # Gives the children that the arguments of a `permit` name. Yields for a name that is worked out at run time.
        #: (Array[untyped]) { () -> void } -> Array[Param]
        def permit(filters, &unknown)
          filters.flat_map do |filter|
            case filter
            in [:array | :hash | :bare_assoc_hash | :assoclist_from_args, list] then permit(Syntax.list(list), &unknown)
            in [:assoc_new, key, nested] then permit([key], &unknown).each { |child| child.nest(nested, &unknown) }
            else Syntax.text(filter)&.then { |name| [self[name]] } || [].tap { unknown.call }
            end
          end
        end

        #: (untyped) { () -> void } -> void
        def nest(filter, &unknown)
          note_type((filter in [:array, nil | [[:array, _]]]) ? :array : :object)
          permit([filter], &unknown)
        end

        #: () -> bool
        def file? = @type == :file || (@type.nil? && children.empty? && @name.match?(/(?:\A|_)file\z/))

        # As `params:` takes them.
        #: () -> Hash[Symbol, untyped]
        def options
          fields = children.to_h { |name, child| [name.to_sym, child.options] }
          { type:, format: (:date if @type == :date), required: @required || (true if choices&.many?),
            enum: (choices if type == :string), params: (fields.presence unless file?) }.compact
        end

        private

        #: () -> Symbol
        def type
          return :file if file?
          return :object if children.any? && @type != :array
          return :string if @type == :date

          @type || named_type
        end

        #: () -> Symbol
        def named_type
          return :object if @name == "q"

          @name.match?(/(\A|_)ids\z/) ? :array : :string
        end
      end
    end
  end
end
