# frozen_string_literal: true

module ActiveadminMcp
  # The gem's own tables, none of which can be reached over MCP.
  class Record < ActiveRecord::Base
    self.abstract_class = true
    self.strict_loading_by_default = false

    # False if a unique index says that another process has the row. It opens no transaction of its own, which
    # on SQLite before Rails 8 would lock out every other thread; inside one, PostgreSQL needs a savepoint.
    #: (Hash[Symbol, untyped]) -> bool
    def self.claim(attributes)
      nested = with_connection(&:transaction_open?)
      nested ? transaction(requires_new: true) { insert!(attributes) } : insert!(attributes)
      true
    rescue ActiveRecord::RecordNotUnique
      false
    end

    # For bookkeeping after the body, whose failure must not lose the account of what the body did.
    # A database that has restarted is waited for.
    #: () { () -> void } -> void
    def self.afterwards
      waits = [0, 0.5, 1, 2]
      begin
        with_connection(&:verify!) if waits.first != 0
        yield
      rescue ActiveRecord::ConnectionFailed, ActiveRecord::ConnectionNotEstablished => e
        wait = waits.shift or return AppError.report(e)
        sleep(wait)
        retry
      end
    rescue AppError => e
      AppError.report(e)
    end

    # For a GET, which an app may send to a replica that lags and takes no write.
    #: [T] () { () -> T } -> T
    def self.on_primary(&) = ActiveRecord::Base.connected_to(role: ActiveRecord.writing_role, &)

    # The columns of a polymorphic `user`. An app's own authentication may give one that is no record.
    #: (untyped) -> Hash[Symbol, untyped]
    def self.user_columns(user)
      { user_type: user.class.try(:polymorphic_name) || user.class.name, user_id: user.try(:id) }
    end

    #: (untyped) -> untyped
    def self.of(user) = where(user_columns(user))
  end
end
