# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # One id as the caller wrote it: `key:2`, a record's URL, or a bare value, which may be a key or a URL's id.
      class Spelling
        # @rbs @argument: String
        # @rbs @registration: Registration

        PREFIX = "key:"

        attr_reader :given #: String
        # :key, :url or :bare.
        attr_reader :kind #: Symbol
        attr_reader :value #: String
        # The parent's id in a URL.
        attr_reader :parent_id #: String?

        # `argument` is the name that it was given under, and `request` is the MCP request.
        #: (String, String, Registration, untyped) -> void
        def initialize(given, argument, registration, request)
          @given = given
          @argument = argument
          @registration = registration
          url = RecordUrl.new(registration, request).ids(given)
          @parent_id = url&.[](registration.parent&.to_param)
          @kind, @value = url ? [:url, url.fetch(:id)] : without_url
          check_single
        end

        #: () -> bool
        def bare? = kind == :bare

        # The primary key that its value would be.
        #: () -> untyped
        def key = (Key.parse(@registration.model, value) if @registration.active_record?)

        # Whether results give the primary key, so that a bare value may have been meant as one.
        #: () -> bool
        def key_readable?
          !HiddenAttributes.new(Catalog.current,
                                @registration).withheld.intersect?(Array(@registration.model.primary_key))
        end

        # `other` is the key of the record whose URL holds the value.
        #: (untyped) -> String
        def ambiguity(other)
          label = @registration.label
          own, theirs = [key, other].map { |id| Key.text(id) }
          "#{@argument} #{given.truncate(80).to_json} names two records: the #{label} whose primary key is #{own}, " \
            "and the one whose URL holds it, whose primary key is #{theirs}. Give #{"#{PREFIX}#{own}".to_json} " \
            "for the first or #{"#{PREFIX}#{theirs}".to_json} for the second."
        end

        private

        #: () -> [Symbol, String]
        def without_url
          key = given.delete_prefix(PREFIX).strip
          return [:key, key] if given.start_with?(PREFIX) && !key.empty?

          [composite? && Key.list(given) ? :key : :bare, given]
        end

        #: () -> bool
        def composite? = @registration.active_record? && @registration.model.composite_primary_key?

        #: () -> void
        def check_single
          return if kind != :key || composite? || !Key.list(value)

          raise Refusal.invalid_arguments(["#{@argument} cannot take a list for one #{@registration.label}, " \
                                           "whose primary key is a single value."])
        end
      end
    end
  end
end
