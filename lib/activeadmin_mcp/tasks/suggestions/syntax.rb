# frozen_string_literal: true

require "ripper"

module ActiveadminMcp
  module Tasks
    class Suggestions
      # The shapes of Ripper's trees.
      module Syntax
        # The statements of a block or a method, or nil if it has none or no source file.
        #: (untyped) -> untyped
        def self.of(code)
          path = code.source_location&.first
          compiled = RubyVM::InstructionSequence.of(code)
          return unless compiled && File.file?(path)

          # Its line alone would not tell a block from a lambda among its options.
          details, type = compiled.to_a.values_at(4, 9)
          from, to = details.fetch(:code_location).each_slice(2).to_a
          types = type == :method ? %i[def] : %i[do_block brace_block lambda]
          find(Ripper.sexp(File.read(path)), types, from, to)&.last
        end

        # A call's receiver, name and arguments.
        #: (untyped) -> [untyped, String, Array[untyped]]?
        def self.call(node)
          case node
          in [:aref, receiver, arguments] then [receiver, "[]", list(arguments)]
          in [:method_add_arg, head, arguments] then call(head)&.then { |(on, name)| [on, name, list(arguments)] }
          in [:call | :command_call, receiver, _, [_, name, _], *arguments] then [receiver, name, list(arguments.first)]
          in [:vcall | :fcall | :command, [_, name, _], *arguments] then [nil, name, list(arguments.first)]
          else nil
          end
        end

        # The text of a plain symbol, string or label.
        #: (untyped) -> String?
        def self.text(node)
          case node
          in [:symbol_literal | :symbol | :string_literal | :dyna_symbol | :string_content, inner] then text(inner)
          in [Symbol => token, String => text, _] unless token == :@int then text.delete_suffix(":")
          else nil
          end
        end

        #: (untyped) -> Array[String]
        def self.block_parameters(block) = list(block.dig(1, 1, 1)).filter_map { |parameter| text(parameter) }

        #: (untyped) -> Array[untyped]
        def self.list(node)
          case node
          in nil then []
          in [:arg_paren | :args_add_block, inner, *] then list(inner)
          in [Symbol, *] then [node]
          else node
          end
        end

        # The outermost node of these types that starts between two places.
        #: (untyped, Array[Symbol], Array[Integer], Array[Integer]) -> untyped
        def self.find(node, types, from, to)
          return unless node.is_a?(Array)

          start = places(node).min if types.include?(node.first)
          return node if start && [from, start, to].sort[1] == start

          node.lazy.filter_map { |child| find(child, types, from, to) }.first
        end

        #: (untyped) -> Array[Array[Integer]]
        def self.places(node)
          return [node] if node in [Integer, Integer]

          node.is_a?(Array) ? node.flat_map { |child| places(child) } : []
        end
      end
    end
  end
end
