# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # One filter of an index page. Its own input is drawn to learn what it sends, since any gem may define one.
        class PageFilter
          # @rbs @choices: Array[untyped]?
          # @rbs @declared: bool
          # @rbs @opened: OpenPage
          # @rbs @options: Hash[Symbol, untyped]

          attr_reader :name #: String

          #: (OpenPage, String, Hash[Symbol, untyped], declared: bool) -> void
          def initialize(opened, name, options, declared:)
            @opened = opened
            @name = name
            @options = options
            @declared = declared
          end

          # False for one of ActiveAdmin's default ones.
          #: () -> bool
          def declared? = @declared

          # The keys of `q` that it can send.
          #: () -> Array[String]
          def inputs = shape.fetch(:inputs)

          # Whether a person picks its value, and does not type it.
          #: () -> bool
          def select? = shape.fetch(:select)

          # Whether it is declared with its predicate, as in `filter :name_cont`.
          #: () -> bool
          def exact? = inputs == [name]

          # Those keys without their predicates.
          #: () -> Array[String]
          def stems = inputs.filter_map { |key| PageFilter.stem(key) }.uniq

          #: (String) -> String?
          def self.stem(key)
            Ransack::Predicate.detect_from_string(key)&.then { |ending| key.delete_suffix("_#{ending}") }
          end

          #: () -> untyped
          def association = model.reflect_on_association(name)

          # What else a caller may call its attribute: `tags` and `tags_id`, where the page sends `taggings_tag_id`.
          #: () -> Array[String]
          def other_names
            link = association
            link && !link.polymorphic? ? [name, "#{name}_#{link.association_primary_key}"] : []
          end

          # Each with its `value` and `label`. Nil where it has none, or more than a form draws.
          #: () -> Array[Hash[Symbol, String]]?
          def choices
            (@choices ||= [(read_choices if select?)]).first
          end

          private

          #: () -> untyped
          def model = @opened.registration.model

          # With one choice in the place of the app's, which may be costly to load.
          #: () -> Hash[Symbol, untyped]
          def shape
            key = [PageFilter, @opened.registration, name, @options.slice(:as, :filters, :multiple)]
            @opened.context.catalog.once(key) do
              html = draw(collection: [%w[1 1]])
              named = html.css("[name]").filter_map { |control| control["name"][/\Aq\[([^\]]+)\]/, 1] }
              # A list of predicates has no name, and a script moves its value into that of the text beside it.
              predicates = html.css("select:not([name^='q[']) option").map { |option| option["value"].to_s }
              { inputs: named | predicates.grep(/\A#{Regexp.escape(name)}_/), select: controls(html).any? }
            end
          rescue AppError => e
            AppError.expect(e) || { inputs: [], select: false }
          end

          #: () -> Array[Hash[Symbol, String]]?
          def read_choices
            html, cut = Html::ChoiceLimit.apply { Html::SecretLabels.during(@opened.secrets.reads) { draw } }
            found = Html::Choices.drawn_in(controls(html), failed: false).options.uniq { |one| one[:value] }
            found if cut.empty? && !(found.pluck(:value) == %w[true false] && fetched?)
          rescue AppError => e
            AppError.expect(e)
          end

          # A select whose script fetches its choices has no collection, and Formtastic then draws yes and no.
          #: () -> bool
          def fetched? = !@options.key?(:collection) && [nil, :boolean, :select].exclude?(@options[:as])

          #: (untyped) -> untyped
          def controls(html)
            html.css("select[name^='q['], input[type=checkbox][name^='q['], input[type=radio][name^='q[']")
          end

          #: (**untyped) -> untyped
          def draw(**replaced)
            require "nokogiri"
            view = @opened.view
            options = @options.except(:if, :unless).merge(replaced)
            options[:input_html] = view.instance_exec(&options[:input_html]) if options[:input_html].is_a?(Proc)
            builder = ActiveAdmin::Filters::FormBuilder.new(:q, Ransack::Search.new(model, {}), view, {})
            Nokogiri::HTML5.fragment(view.capture { builder.filter(name.to_sym, options.deep_dup) && nil }.to_s)
          end
        end
      end
    end
  end
end
