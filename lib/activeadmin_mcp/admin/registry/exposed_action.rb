# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # An exposed action: what the core has decided about it, and the procs that only Ruby can hold.
    class ExposedAction
      # @rbs @constant_suggestions: Array[bool]?
      # @rbs @entry: Hash[Symbol, untyped]
      # @rbs @finds_records: bool
      # @rbs @live: bool
      # @rbs @own_format: ActionFormat?
      # @rbs @read_only: bool
      # @rbs @unconditional_route: Array[bool]?

      # Its position in the core's catalog.
      attr_reader :index #: Integer
      attr_reader :name #: String
      attr_reader :verb #: String
      attr_reader :registration #: Registration
      attr_reader :action #: Action
      attr_reader :permission #: Permission?
      # The permission that its developer named, in place of the action's own name.
      attr_reader :authorize #: Symbol?
      # The source of each param's suggestions, by the param's dotted path.
      attr_reader :suggestions #: Hash[String, untyped]

      #: (Integer, Hash[Symbol, untyped], Registration) -> void
      def initialize(index, entry, registration)
        @index = index
        @entry = entry
        @name, @verb, @read_only, @live = entry.values_at(:name, :verb, :read_only, :live)
        @authorize = entry[:authorize]&.to_sym
        @registration = registration
        @action = registration.actions.fetch(entry[:action])
        @finds_records = action.batch? || (action.kind == :member && entry[:lookup])
        options = written_options.with_indifferent_access
        callable = options[:permission]
        @permission = callable && Permission.new(callable, has_subject: finds_records?)
        @suggestions = suggestions_in(options[:params], "")
      end

      #: () -> String
      def tool_name = name

      # Whether each of its suggestions is a list, or a block that calls nothing.
      #: () -> bool
      def constant_suggestions?
        (@constant_suggestions ||= [suggestions.each_value.all? do |source|
          source.is_a?(Array) || (source.is_a?(Proc) && Bytecode.calls_only?(source, []))
        end]).fetch(0)
      end

      #: () -> bool
      def unconditional_route? = (@unconditional_route ||= [action.unconditional_route?(verb)]).fetch(0)

      # `drawn` is the format in its form's address.
      #: (?String?) -> String
      def format(drawn = nil) = @entry[:format] || drawn || (@own_format ||= ActionFormat.new(action)).to_s

      # Whether its inputs are those of a form.
      #: () -> bool
      def form? = !@entry[:form].nil?

      # The GET action that draws that form.
      #: () -> String
      def form_page = @entry.dig(:form, :action)

      #: () -> bool
      def form_on_record? = @entry.dig(:form, :member)

      # A batch action's own part of the index page, if its form is there.
      #: () -> untyped
      def partial = (action.partial if form_page == "index")

      # Its declared params, as a form would name them.
      #: () -> Array[String]
      def param_names = names_in(written_options.with_indifferent_access[:params], nil)

      #: () -> bool
      def read_only? = @read_only

      # Whether its developer chose, either way.
      #: () -> bool
      def declares_read_only? = !written_options.with_indifferent_access[:read_only].nil?

      #: () -> bool
      def previews? = @entry[:dry_run]

      #: () -> bool
      def text? = @entry[:text]

      #: () -> bool
      def takes_files? = @entry[:files]

      # Whether a redirect that leaves the admin is given whole.
      #: () -> bool
      def redirect? = @entry[:redirect]

      #: () -> String
      def description = @entry[:description]

      #: () -> String?
      def confirm = @entry[:confirm]

      # The name of the tool that reverses it.
      #: () -> String?
      def undo = @entry[:undo]

      # Whether its arguments depend on who is asking.
      #: () -> bool
      def live? = @live

      # Whether it declares `q` as an object of any keys, which ActiveAdmin will hand to Ransack.
      #: () -> bool
      def takes_filters?
        declared = written_options.with_indifferent_access.dig(:params, :q)
        !action.batch? && registration.active_record? && declared.is_a?(Hash) && declared[:params].blank?
      end

      # Those of a page's params that go into its path.
      #: () -> Array[String]
      def path_params
        return [] unless registration.page? && action.name == "index"

        action.routes(verb).flat_map(&:parts).uniq.map(&:to_s) - %w[format]
      end

      #: () -> bool
      def finds_records? = @finds_records

      private

      #: () -> untyped
      def written_options
        position = @entry[:annotation] or return (action.inline_options || page_options).to_h

        registration.config.mcp_annotations.fetch(position).fetch(:options)
      end

      # A page is exposed by its own `mcp` calls.
      #: () -> untyped
      def page_options
        all = registration.config.mcp_settings.filter_map { |given| Hash.try_convert(given[:options]) }
        all.map { |options| options.symbolize_keys.slice(:params) }.reduce(:merge)
      end

      #: (untyped, String?) -> Array[String]
      def names_in(params, outer)
        params.to_h.flat_map do |name, options|
          own = outer ? "#{outer}[#{name}]" : name.to_s
          options[:params].present? && options[:type].to_s != "array" ? names_in(options[:params], own) : [own]
        end
      end

      #: (untyped, String) -> Hash[String, untyped]
      def suggestions_in(params, prefix)
        params.to_h.each_with_object({}) do |(name, options), found|
          found["#{prefix}#{name}"] = options[:suggestions] if options[:suggestions]
          found.merge!(suggestions_in(options[:params], "#{prefix}#{name}."))
        end
      end
    end
  end
end
