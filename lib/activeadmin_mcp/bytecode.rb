# frozen_string_literal: true

module ActiveadminMcp
  # What a method or a block calls, for when that must be known before it runs.
  module Bytecode
    # Ruby's VM_CALL_FCALL.
    WITHOUT_RECEIVER = 4

    # Whether it calls nothing but these methods, on any receiver.
    #: (untyped, Array[Symbol]) -> bool
    def self.calls_only?(code, names)
      compiled = RubyVM::InstructionSequence.of(code) or return false
      compiled.to_a.flatten.grep(Hash).filter_map { |call| call[:mid] }.all? { |name| names.include?(name) }
    end

    # The instructions, variables and methods that it names.
    #: (untyped) -> Array[Symbol]
    def self.names(code)
      all = RubyVM::InstructionSequence.of(code).to_a.flatten
      all.grep(Symbol) + all.grep(Hash).filter_map { |call| call[:mid] }
    end

    #: (untyped) -> bool
    def self.branches?(code) = names(code).any?(/\Abranch(?:if|unless|nil)\z/)

    # Whether a block reads a variable of the code round it.
    #: (untyped) -> bool
    def self.outer_variables?(code) = names(code).any?(/\Agetlocal(?:_WC_1)?\z/)

    # Whether a method gives or reads an instance variable.
    #: (untyped) -> bool
    def self.reads_state?(method)
      compiled = RubyVM::InstructionSequence.of(method)
      compiled.nil? || compiled.to_a.flatten.include?(:getinstancevariable)
    end

    # The methods that it calls on itself. A `super` has no name of its own, and comes as its instruction's.
    #: (untyped) -> Array[Symbol]
    def self.calls(code)
      instructions = (RubyVM::InstructionSequence.of(code) if code).to_a.flatten
      instructions.grep(Symbol).grep(/\Ainvokesuper/) +
        instructions.grep(Hash).filter_map { |call| call[:mid] if call[:flag].to_i.anybits?(WITHOUT_RECEIVER) }
    end
  end
end
