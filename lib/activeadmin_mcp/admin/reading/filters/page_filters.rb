# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Filters
        # The filters that an index page shows to this user, and what each lets be asked.
        class PageFilters
          # @rbs @all: Array[PageFilter]?
          # @rbs @among: Array[String]?
          # @rbs @opened: OpenPage
          # @rbs @ransack: RansackCheck?
          # @rbs @terms: Hash[String, Term?]

          # `among` has the only names that count.
          #: (OpenPage, ?among: Array[String]?) -> void
          def initialize(opened, among: nil)
            @opened = opened
            @among = among
            @terms = {}
          end

          #: () -> Array[PageFilter]
          def all
            @all ||= begin
              declared = DeclaredFilters.of(@opened.registration)
              shown = defaults.merge(declared).select { |name, options| shown?(name.to_s, options) }
              shown.map { |name, options| PageFilter.new(@opened, name.to_s, options, declared: declared.key?(name)) }
            end
          end

          # Those that some of these folded names may be about.
          #: (Array[String]) -> Array[PageFilter]
          def mentioned(words)
            return [] if words.empty?

            all.select do |filter|
              stem = PageFilter.stem(filter.name) || filter.name
              names = filter.association&.through_reflection? ? [stem, *filter.stems] : [stem]
              names.any? { |name| words.any? { |word| word.include?(name.underscore.delete_prefix("_")) } }
            end
          end

          # What these filters let be compared, beyond what is readable.
          #: (Array[PageFilter], ReadableAttributes) -> Array[Term]
          def terms(filters, readable)
            filters.flat_map do |filter|
              stems = (filter.inputs - scopes([filter]).keys).filter_map { |key| PageFilter.stem(key) }.uniq
              # A column's filter works without Ransack, also where the model has no allowlist.
              if filter.inputs.empty?
                stems |= @opened.registration.attributes_behind([filter.name]) & model.column_names
              end
              found = stems.filter_map { |stem| term(stem, filter) }
              filter.declared? ? found : found.select { |one| one.tells_nothing?(readable) }
            end.uniq(&:name)
          end

          # The model's scopes that these filters send, each with its filter.
          #: (Array[PageFilter]) -> Hash[String, PageFilter]
          def scopes(filters)
            filters.select(&:declared?).flat_map do |filter|
              (filter.inputs.presence || [filter.name]).select { |key| ransack.scope?(key) }.product([filter])
            end.to_h
          end

          # Those of them that reach nothing closed, as far as a sample value shows.
          #: (Array[PageFilter]) -> Hash[String, PageFilter]
          def open_scopes(filters)
            all = scopes(filters)
            all.except(*@opened.secrets.rule.select(all.keys)).reject { |name, _| ransack.obstacle(name) }
          end

          # Nil unless it may be compared. Without a `filter`, it is an attribute that the model matches in its own way.
          #: (String, ?PageFilter?) -> Term?
          def term(stem, filter = nil)
            @terms.fetch(stem) do
              found = Term.new(@opened, ransack, stem, filter)
              @terms[stem] = (found if found.usable?)
            end
          end

          #: () -> RansackCheck
          def ransack = @ransack ||= RansackCheck.new(@opened.registration, @opened.controller, @opened.context.agent)

          private

          #: () -> untyped
          def model = @opened.registration.model

          # There is one for every column, whether or not the developer meant it. So those on other columns do not
          # count.
          #: () -> Hash[Symbol, Hash[Symbol, untyped]]
          def defaults
            @opened.registration.config.filters.select do |name, _|
              model.reflect_on_association(name) || model._ransackers.key?(name.to_s) || Term::TIMESTAMPS.include?(name.to_s)
            end
          rescue AppError => e
            AppError.expect(e) || {}
          end

          #: (String, Hash[Symbol, untyped]) -> boolish
          def shown?(name, options)
            return false if @among&.exclude?(name)

            (!options.key?(:if) || holds?(options[:if])) && !(options.key?(:unless) && holds?(options[:unless]))
          end

          #: (untyped) -> untyped
          def holds?(condition) = @opened.view.call_method_or_proc_on(@opened.view, condition)
        end
      end
    end
  end
end
