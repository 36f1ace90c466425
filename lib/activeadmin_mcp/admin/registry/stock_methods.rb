# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The methods that hold none of the app's code, and whose `super` leads to none.
    module StockMethods
      LIBRARIES = %w[actionpack actionview activerecord arbre devise draper paper_trail turbo-rails].freeze

      # A name that the class lacks counts as one.
      #: (untyped, Array[Symbol]) -> bool
      def self.all?(owner, names)
        loaded = Gem.loaded_specs.values_at(*LIBRARIES).compact #: Array[untyped]
        folders = loaded.map { |library| "#{library.full_gem_path}/" }
        names.flat_map { |name| files(owner, name) }.all? do |file|
          Admin.own_file?(file) || file.start_with?("<internal:", AppError::OWN_FOLDER, *folders)
        end
      end

      #: (untyped, Symbol) -> Array[String]
      def self.files(owner, name)
        return [] unless owner.method_defined?(name) || owner.private_method_defined?(name)

        chain = [owner.instance_method(name)]
        chain << chain.last.super_method while chain.last
        chain.filter_map { |method| method&.source_location&.first }
      end
      private_class_method :files
    end
  end
end
