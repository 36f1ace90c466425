# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Tells a rule that refuses every record from one that depends on the record, by showing it a
      # blank one and seeing whether it looks.
      class BlankRecord
        # @rbs @model: untyped
        # @rbs @shell: untyped
        # @rbs @values: NoValues?

        # Notes the first look. `accessed_fields` would also count what the model's own defaults read.
        module Watcher
          attr_reader :mcp_looked_at #: bool?
          # Makes the first look end the visit.
          attr_writer :mcp_tripwire #: bool?

          #: (*untyped) -> untyped
          def _read_attribute(...) = mcp_look { super }

          #: (*untyped) -> untyped
          def read_attribute(...) = mcp_look { super }

          #: () -> untyped
          def attributes = mcp_look { super }

          #: (untyped) -> untyped
          def association(_name) = mcp_look { super }

          #: () -> bool
          def persisted? = mcp_look { super }

          #: () -> bool
          def new_record? = mcp_look { super }

          # Pundit keys its cache by the record, which would read the id.
          #: () -> Integer
          def hash = __id__.hash

          private

          #: () { () -> untyped } -> untyped
          def mcp_look
            @mcp_looked_at = true
            @mcp_tripwire ? raise(Visit::Exit) : yield
          end
        end

        # In the place of a record's values, it ends a rule at the first look. Policies cache by the id, which is none.
        class NoValues
          # @rbs @key: Array[String]

          #: (Array[String]) -> void
          def initialize(key)
            @key = key
          end

          #: (String) -> nil
          def fetch_value(name) = @key.include?(name) ? nil : throw(self, true)
        end

        #: (untyped) -> void
        def initialize(model)
          @model = model
        end

        # Whether the block accepts a blank record, or has to look at it to decide.
        #: () { (untyped) -> untyped } -> bool
        def may_pass?(&rule)
          return true if plainly_may_pass?(&rule)

          blank = build or return true
          begin
            yield(blank) || blank.mcp_looked_at ? true : false
          rescue Fault
            blank.mcp_looked_at || raise
          end
        end

        # A blank record that ends the visit in which it is looked at.
        #: () -> untyped
        def tripwire = build&.tap { |blank| blank.mcp_tripwire = true }

        private

        # Building and watching a record is slow. Most rules accept, or read an attribute, and an empty shell of a
        # record shows that. Any other is asked again.
        #: () { (untyped) -> untyped } -> boolish
        def plainly_may_pass?
          values = @values ||= NoValues.new(Array(@model.primary_key))
          @shell ||= @model.allocate.tap do |shell|
            shell.instance_variable_set(:@attributes, values)
            shell.instance_variable_set(:@new_record, true)
            shell.send(:init_internals)
          end
          catch(values) { yield @shell }
        rescue Fault
          false
        end

        # Some models cannot be built from nothing, and are then decided at the call.
        #: () -> untyped
        def build
          @model.new.extend(Watcher)
        rescue Fault
          nil
        end
      end
    end
  end
end
