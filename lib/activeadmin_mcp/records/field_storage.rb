# frozen_string_literal: true

module ActiveadminMcp
  module Records
    # Where a model keeps what a form's field sends. Each kind reads it back in a form that can be compared.
    module FieldStorage
      # Of the hundreds of methods in one, the writers are those of the attributes and their aliases.
      GENERATED = ActiveRecord::AttributeMethods::GeneratedAttributeMethods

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
        links = model.reflect_on_all_associations.flat_map { |link| [link.name.to_s, "#{link.name}_attributes"] }
        (model.attribute_names | own_writers(model).sort) - links - ["id_value"]
      end

      #: (untyped) -> Array[String]
      def self.own_writers(model)
        owners = (model.ancestors - ActiveRecord::Base.ancestors).grep_v(GENERATED)
        defined = owners.flat_map { |owner| owner.instance_methods(false) }.select { |name| name.end_with?("=") }
        (defined.map { |name| name.to_s.chop } | model.attribute_aliases.keys).grep(/\A[a-z]\w*\z/).select do |name|
          model.method_defined?("#{name}=") && !ActiveRecord::Base.method_defined?("#{name}=")
        end
      end
      private_class_method :own_writers
    end
  end
end
