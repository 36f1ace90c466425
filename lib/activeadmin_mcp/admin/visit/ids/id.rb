# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # A caller's id as it goes into the admin's URL, with what is known of the record that it must find.
      # The gem's own ids, which come from `to_param`, are plain strings.
      class Id < String
        attr_reader :spelling #: Spelling
        # The primary key of the record, if that is settled.
        attr_reader :key #: untyped
        # What to try in the URL if the app's finder does not know this.
        attr_reader :spare #: String?
        # The parent that the record was found under.
        attr_reader :parent_id #: String?

        #: (String, Spelling, ?key: untyped, ?spare: String?, ?parent_id: String?) -> void
        def initialize(param, spelling, key: nil, spare: nil, parent_id: nil)
          super(param)
          @spelling = spelling
          @key = key
          @spare = spare
          @parent_id = parent_id
        end
      end
    end
  end
end
