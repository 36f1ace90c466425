# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The methods that hold none of the app's code, and whose `super` leads to none.
    module StockMethods
      LIBRARIES = %w[actionpack actionview activerecord arbre devise draper paper_trail turbo-rails].freeze

      # A name that the class lacks counts as one.
      #: (untyped, Array[Symbol]) -> bool
      def self.all?(owner, names)
        folders = Gem.loaded_specs.values_at(*LIBRARIES).compact.map { |library| "#{library.full_gem_path}/" }
        names.flat_map { |name| files(owner, name) }.all? do |file|
          Admin.own_file?(file) || file.start_with?("<internal:", AppError::OWN_FOLDER, *folders)
        end
      end

      #: (untyped, Symbol) -> Array[String]
      def self.files(owner, name)
        return [] unless owner.method_defined?(name) || owner.private_method_defined?(name)

        chain = Enumerator.produce(owner.instance_method(name), &:super_method)
        chain.take_while(&:itself).filter_map { |method| method.source_location&.first }
      end
      private_class_method :files
    end
  end
end
