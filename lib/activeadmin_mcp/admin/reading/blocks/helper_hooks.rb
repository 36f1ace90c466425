# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # The helpers that may be handed a trial's value. Each gives it back still tracked, so that cutting what they
        # make of it is seen too. Outside a trial, each only calls `super`.
        module HelperHooks
          # The value, once the block has shown how it would be formatted.
          #: (Trial, untyped) { (untyped) -> untyped } -> untyped
          def self.format(trial, value, &)
            trial.rounded = true unless Precision.kept?(trial.column, &)
            value
          end

          #: (untyped) { (untyped) -> untyped } -> untyped
          def self.number(value, &)
            trial = Trial.current
            trial&.value?(value) ? format(trial, value, &) : yield(value)
          end

          # Prepended to Action View's URL helpers.
          module Links
            #: (*untyped) ?{ () -> untyped } -> untyped
            def link_to(*arguments, &block)
              trial = Trial.current or return super
              name, url, options = block ? [yield, *arguments] : arguments
              name = name.to_s if trial.own?(name)
              return url if trial.value?(url)
              return super(name, url, options, &nil) unless trial.value?(name)

              view = self #: untyped
              trial.add_address(view.url_for(url))
              name
            end

            #: (untyped, *untyped) ?{ () -> untyped } -> untyped
            def mail_to(address, *) = Trial.current&.value?(address) ? address : super

            ruby2_keywords :link_to, :mail_to
          end

          # Prepended to Action View's number helpers.
          module Numbers
            NAMES = %i[number_to_currency number_to_percentage number_with_delimiter number_with_precision
                       number_to_human number_to_human_size].freeze

            NAMES.each do |name|
              module_eval <<~RUBY, __FILE__, __LINE__ + 1
                # def number_to_human(number, options = {}) = HelperHooks.number(number) { |one| super(one, options) }
                def #{name}(number, options = {}) = HelperHooks.number(number) { |one| super(one, options) }
              RUBY
            end
          end

          # Prepended to I18n, which a view's `l` calls.
          module Dates
            #: (untyped, **untyped) -> untyped
            def localize(object, **options)
              trial = Trial.current
              trial&.value?(object) ? HelperHooks.format(trial, object) { |sample| super(sample, **options) } : super
            end

            #: (untyped, **untyped) -> untyped
            def l(object, **options) = Trial.current&.value?(object) ? localize(object, **options) : super
          end

          # Prepended to ActiveAdmin's status tag.
          module StatusTag
            #: (untyped, ?untyped) -> untyped
            def build(status, options = {})
              trial = Trial.current
              return super unless trial && [status, options[:label]].any? { |given| trial.value?(given) }

              trial.shown = true if nil.equal?(options[:label]) || trial.value?(options[:label])
              super("value", {})
            end
          end

          # Extends a trial's view, unless the app has its own. ActiveAdmin's would ask the adapter about the blank
          # record.
          module AutoLink
            #: (untyped, *untyped, **untyped) -> untyped
            def auto_link(record, *content, **)
              trial = Trial.current
              return super unless trial && (trial.own?(record) || trial.linked?(record))

              view = self #: untyped
              name = content.fetch(0) { view.render_in_context(record, view.send(:display_name_method_for, record)) }
              view.send(:active_admin_resource_for, record.class) ? view.link_to(name, "/#{record.to_param}") : name
            end
          end
        end
      end
    end
  end
end
