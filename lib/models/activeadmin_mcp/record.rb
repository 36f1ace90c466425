# frozen_string_literal: true

module ActiveadminMcp
  # The gem's own tables, none of which can be reached over MCP.
  class Record < ActiveRecord::Base
    self.abstract_class = true
    self.strict_loading_by_default = false

    # Nil if a unique index says that another process has the row.
    #: (Hash[Symbol, untyped]) -> untyped
    def self.claim(attributes)
      transaction(requires_new: true) { create!(attributes) }
    rescue ActiveRecord::RecordNotUnique
      nil
    end

    # The columns of a polymorphic `user`. An app's own authentication may give one that is no record.
    #: (untyped) -> Hash[Symbol, untyped]
    def self.user_columns(user)
      { user_type: user.class.try(:polymorphic_name) || user.class.name, user_id: user.try(:id) }
    end

    #: (untyped) -> untyped
    def self.of(user) = where(user_columns(user))
  end
end
