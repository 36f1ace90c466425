# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # A module for some params, which tells of each read of one of them.
    module ParamWatcher
      READERS = %i[[] fetch dig require expect permit slice values_at extract!].freeze

      # The block is given the file that reads it.
      #: (String) { (String?) -> void } -> Module
      def self.for(name, &on_read)
        watcher = Module.new
        READERS.each do |reader|
          watcher.define_method(reader) do |*keys, **more, &block|
            on_read.call(Kernel.caller_locations(1, 1)&.first&.path) if keys.any? { |key| key.to_s == name }
            super(*keys, **more, &block) # steep:ignore FallbackAny
          end
        end
        watcher
      end
    end
  end
end
