# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # A blank record that tells a trial of each thing that is asked of it.
        module TrackedRecord
          # Extends the record's attribute set, which a query method or an enum's reads directly.
          module Attributes
            attr_writer :mcp_on_read, :mcp_names #: untyped

            # Asked by `respond_to?`, and the same for every record, unless the page selects more.
            #: (String) -> bool
            def key?(name)
              @mcp_on_read.call(nil) if Trial.current&.selected&.include?(name)
              @mcp_names.include?(name)
            end

            #: (String) ?{ (String) -> untyped } -> untyped
            def fetch_value(name) = @mcp_on_read.call(name).then { super }

            #: (String) -> untyped
            def [](name) = @mcp_on_read.call(name).then { super }

            #: () -> untyped
            def attributes = @mcp_on_read.call(nil)
          end

          # `values` are as the database has them. The `listener` is asked for whatever is read.
          #: (untyped, Hash[String, untyped], untyped) -> untyped
          def self.build(model, values, listener)
            type = model.descends_from_active_record? ? {} : { model.inheritance_column => model.sti_name } #: untyped
            # The call must not take it for a record that was loaded.
            record = Effects::Log.new.watch { model.instantiate(model.column_names.index_with(nil).merge(values, type)) }
            attributes = Admin.prepend_to(record.instance_variable_get(:@attributes), Attributes)
            attributes.mcp_names = model.attribute_names
            attributes.mcp_on_read = ->(name) { listener.read_raw(name) }
            record.instance_variable_set(:@_mcp_listener, listener)
            # Not prepended, since a decorator that the app mixes in later must come first.
            record.extend(Catalog.current.once([self, model]) { hooks(model) })
          end

          #: (untyped) -> Module
          def self.hooks(model)
            Module.new.tap do |hooks|
              [*stateful(model), :association, :attributes].each { |name| hook(hooks, name) { |to, _| to.stop } }
              hook_readers(hooks, model)
              model.reflect_on_all_associations(:belongs_to).reject(&:polymorphic?).each do |link|
                hook(hooks, link.name) { |to, _| to.follow(link) } if Records.plain_reader?(model, link.name.to_s)
              end
              hook(hooks, :to_param) { |to, _| to.key }
              hook(hooks, :to_key) { |to, _| [to.key] }
            end
          end

          #: (Module, untyped) -> void
          def self.hook_readers(hooks, model)
            aliases = model.attribute_aliases.to_h.select { |name, _| Records.plain_reader?(model, name) }
            readers = model.attribute_names.index_with(&:itself).merge(aliases)
            readers.each { |name, column| hook(hooks, name) { |to, real| to.read(column, &real) } }
            hook(hooks, :[]) do |to, real, name|
              Records.generated?(model, name.to_s) ? to.read(name.to_s, &real) : real.call
            end
          end

          # The block is given the listener, the real method and its argument.
          #: (Module, Symbol | String) { (untyped, untyped, untyped) -> untyped } -> void
          def self.hook(hooks, name, &answer)
            hooks.remove_method(name) if hooks.method_defined?(name)
            hooks.define_method(name) do |*arguments|
              record = self #: untyped
              answer.call(record.instance_variable_get(:@_mcp_listener), -> { super(*arguments) }, arguments.first)
            end
          end

          # The app's methods that give what a callback or the controller may have set on some records only.
          #: (untyped) -> Array[Symbol]
          def self.stateful(model)
            base = ActiveRecord::Base
            own = (model.ancestors - base.ancestors).reject { |one| one.name.to_s.include?("Generated") }
            names = own.flat_map do |one|
              defined = one.instance_methods(false) + one.private_instance_methods(false)
              defined.select { |name| Bytecode.reads_state?(one.instance_method(name)) }
            end
            names.reject { |name| base.method_defined?(name) || base.private_method_defined?(name) }
          end

          private_class_method :hooks, :hook_readers, :hook, :stateful
        end
      end
    end
  end
end
