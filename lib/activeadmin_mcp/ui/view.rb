# frozen_string_literal: true

module ActiveadminMcp
  module Ui
    # The page in which a client draws results (MCP Apps). It is the files of view/ in one piece, since a client
    # lets it load nothing.
    module View
      FOLDER = "#{__dir__}/view".freeze
      # In the order in which they need each other.
      SCRIPTS = %w[host values table chart results].freeze

      #: () -> String
      def self.html
        @html ||= begin
          script = SCRIPTS.map { |name| read("#{name}.js") }.join("\n")
          ERB.new(read("page.html.erb")).result_with_hash(style: read("page.css"), script:, version: VERSION).freeze
        end
      end

      #: (String) -> String
      def self.read(name) = File.read("#{FOLDER}/#{name}", encoding: Encoding::UTF_8)

      private_class_method :read
    end
  end
end
