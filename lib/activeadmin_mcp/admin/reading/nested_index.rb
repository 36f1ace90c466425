# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # Opens a resource's index. A nested one that is given no parent covers every parent that this user can open.
      module NestedIndex
        # It takes what Index.open does.
        #: [T] (PageOpener, **untyped) { (Index) -> T } -> T
        def self.open(opener, **request, &block)
          registration = opener.registration
          return Index.open(opener, **request, &block) if opener.parent_id || !registration.needs_parent?

          parents = OpenParents.new(opener.context, registration)
          first = parents.first(1).first or return without_parents(opener, parents, request, &block)
          plain = AllParentsIndex.opener(opener.context, registration, first, parents.relation, request)
          return AllParentsIndex.open(plain, **request, &block) if plain

          EachParentIndex.across(opener, parents, request, &block)
        end

        # A blank parent has no rows.
        #: [T] (PageOpener, OpenParents, Hash[Symbol, untyped]) { (Index) -> T } -> T
        def self.without_parents(opener, parents, request, &)
          return Index.open(opener, **request, &) if NestedResource.new(opener.context, opener.registration).uniform?

          raise parents.required("this user can open no parent")
        end

        private_class_method :without_parents
      end
    end
  end
end
