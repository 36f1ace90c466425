# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      # Tells a rule that refuses every record from one that depends on the record, by showing it a
      # blank one and seeing whether it looks.
      class BlankRecord
        # @rbs @model: untyped

        # Notes the first look. `accessed_fields` would also count what the model's own defaults read.
        module Watcher
          attr_reader :mcp_looked_at #: bool?

          %i[_read_attribute read_attribute attributes association persisted? new_record?].each do |reader|
            define_method(reader) do |*arguments, &block|
              # @type self: Watcher
              @mcp_looked_at = true
              super(*arguments, &block)
            end
          end

          # Pundit keys its cache by the record, which would read the id.
          #: () -> Integer
          def hash = __id__.hash
        end

        #: (untyped) -> void
        def initialize(model)
          @model = model
        end

        # Whether the block accepts a blank record, or has to look at it to decide.
        #: () { (untyped) -> untyped } -> bool
        def may_pass?
          blank = build or return true
          begin
            yield(blank) || blank.mcp_looked_at ? true : false
          rescue Fault
            blank.mcp_looked_at || raise
          end
        end

        private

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
