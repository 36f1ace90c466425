# frozen_string_literal: true

require "timeout"

module ActiveadminMcp
  # Ends a read that runs past `limits.read_seconds`.
  module Deadline
    CURRENT = LocalState.new(:deadline)
    # In seconds. A shorter share is not worth starting.
    LEAST = 0.02

    # It is no StandardError, so that an app's `rescue => e` cannot carry on past it.
    class Passed < Exception; end # rubocop:disable Lint/InheritException

    # Inside another read, it shares that one's time.
    #: [T] () { () -> T } -> T
    def self.enforce(&read)
      seconds = ActiveadminMcp.config.limits.read_seconds
      seconds && !CURRENT.value ? start(seconds, &read) : yield
    end

    # Gives the block a `share` of the time that the read has left. Past that, only the block is stopped.
    #: [T] (Float) { () -> T } -> T
    def self.share(share, &read)
      ends = CURRENT.value or return yield
      seconds = (ends - now) * share
      raise Refusal.new(:timeout, "The read has no time left.") if seconds < LEAST

      start(seconds, &read)
    end

    #: () -> boolish
    def self.half_gone? = CURRENT.value&.then { |ends| ends - now < ActiveadminMcp.config.limits.read_seconds / 2.0 }

    #: [T] (Numeric) { () -> T } -> T
    def self.start(seconds, &read)
      CURRENT.with(now + seconds) { Timeout.timeout(seconds, Passed) { read.call } }
    rescue Passed
      raise Refusal.new(:timeout, "The read took over #{seconds} seconds and was stopped. Narrow it, with q or scope.")
    end

    #: () -> Float
    def self.now = Process.clock_gettime(Process::CLOCK_MONOTONIC)

    # MariaDB carries on with a statement after its client has gone, so each is given a limit of its own.
    module StatementLimit
      #: (String, untyped) -> String
      def self.call(sql, connection)
        return sql unless CURRENT.value && connection.try(:mariadb?)
        return sql unless sql.b.match?(%r{\A(?:[\s(]|/\*.*?\*/)*+(?:SELECT|WITH)\b}im)

        # The app's own limit may be lower, and 0 is none.
        most = ActiveadminMcp.config.limits.read_seconds.to_f
        "SET STATEMENT max_statement_time = LEAST(#{most}, IF(@@max_statement_time, @@max_statement_time, #{most})) " \
          "FOR #{sql}"
      end
    end

    # Hears of a statement's end before any `ensure` in the app can wait on its connection.
    module Statements
      #: (*untyped) -> void
      def self.start(*) = nil

      #: (String, untyped, Hash[Symbol, untyped]) -> void
      def self.finish(_name, _id, payload)
        deadline = CURRENT.value or return
        return if Deadline.now < deadline

        CURRENT.value = nil
        # SQLite's driver holds Ruby's lock for a whole step, so the timer may not have had its turn.
        raise Passed unless payload[:exception]

        abandon(payload[:connection])
      end

      #: (untyped) -> void
      def self.abandon(connection)
        # PostgreSQL's. A statement_timeout would cost every read two statements, and leak through a pooler.
        connection.instance_variable_get(:@raw_connection).try(:cancel)
        # MySQL's drivers have closed their socket. Rails checks a connection again only after a StandardError.
        %i[@verified @last_activity].each { |trust| connection.instance_variable_set(trust, nil) }
      end
      private_class_method :abandon
    end
  end
end
