# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # Where a model keeps what a form's field sends. Each kind reads it back in a form that can be compared.
    module FieldStorage
      #: (untyped, String) -> Virtual
      def self.of(model, name)
        return Virtual.new(nil, name) unless model

        column = model.attribute_aliases.fetch(name, name)
        if model.columns_hash.key?(column)
          return Accessor.new(model, name) unless [name, column].all? { |reader| Records.generated?(model, reader) }

          return Column.new(model, column, generated_writer: Records.generated?(model, "#{name}="))
        end
        kind = [Links, Attachment, RichText, StoreKey, Accessor].find { |candidate| candidate.holds?(model, name) }
        (kind || Virtual).new(model, name)
      end

      # The names that a model can be assigned, but for whole associations.
      #: (untyped) -> Array[String]
      def self.writers(model)
        defined = (model.ancestors - ActiveRecord::Base.ancestors).flat_map { |owner| owner.instance_methods(false) }
        own = defined.select { |name| name.end_with?("=") }.grep(/\A[a-z]\w*=\z/)
                     .select { |name| model.method_defined?(name) && !ActiveRecord::Base.method_defined?(name) }
        links = model.reflect_on_all_associations.flat_map { |link| [link.name.to_s, "#{link.name}_attributes"] }
        (model.attribute_names | own.map { |name| name.to_s.chop }.sort) - links - ["id_value"]
      end
    end
  end
end
