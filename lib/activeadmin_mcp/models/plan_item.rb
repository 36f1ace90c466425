# frozen_string_literal: true

module ActiveadminMcp
  # One call of a plan: "unchecked", then a "problem" or "ready", then "running", and at last "applied", "unconfirmed",
  # "failed" or "died". Only the process that moves it to "running" runs it.
  class PlanItem < Record
    # @rbs @details: Hash[String, untyped]?

    UNFINISHED = %w[ready running].freeze
    AMISS = %w[problem failed died].freeze
    UNDONE = { code: "conflict", error: "This has been undone already, or another undo of it has started." }.freeze

    self.table_name = "mcp_plan_items"

    # The same for two items that would do one thing twice.
    #: (*untyped) -> String
    def self.digest_of(*parts) = Digest::SHA256.hexdigest(JSON.generate(parts)).first(32)

    # Those that have reversed one of these calls.
    #: (untyped) -> untyped
    def self.undoing(call_ids) = where(undoes_id: call_ids, state: %w[applied unconfirmed])

    # As JSON text. They are kept only until it has run.
    #: () -> String?
    def arguments = self[:arguments]&.then { |sealed| Cipher.decrypt(sealed) }

    # What checking it found, or for an undo what is known from the start.
    #: () -> Hash[String, untyped]
    def details = @details ||= Cipher.unseal(self[:details]) || {}

    # Its `line` in the file, if it was imported.
    #: () -> Hash[Symbol, Integer]
    def line = { line: details["line"] }.compact

    # Its `code` and `error`.
    #: () -> Hash[String, String]
    def problem = Cipher.unseal(self[:problem]) || {}

    # What its record must still be like.
    #: () -> Records::Baseline?
    def baseline = details["baseline"]&.then { |parts| Records::Baseline.new(parts) }

    # Whether another plan's item has reversed the same thing, or may have. Only an action can be harmed by a second try
    # after one that died: for the rest, the baseline tells.
    #: () -> bool
    def undone_elsewhere?
      return false unless undoes_id

      states = %w[running applied unconfirmed] + (%w[update destroy].include?(tool) ? [] : %w[died])
      PlanItem.uncached { PlanItem.where(undoes_id:, digest:, state: states).where.not(id:).exists? }
    end

    #: (Hash[String, untyped], confirm: String?, digest: String?) -> bool
    def pass(found, confirm:, digest:)
      move("unchecked", state: "ready", details: with_line(found), confirm:, digest:)
    end

    #: (Hash[Symbol, untyped], ?Hash[String, untyped]) -> bool
    def refuse(why, found = details)
      move(%w[unchecked ready], state: "problem", arguments: nil, problem: Cipher.seal(why), details: with_line(found))
    end

    #: () -> bool
    def start = move("ready", state: "running", started_at: Time.now)

    # For one whose body has not run.
    #: () -> bool
    def put_back = move("running", state: "ready", started_at: nil)

    # One that was taken for dead may have been only slow, and then has the last word.
    #: (String, call_id: untyped, why: Hash[Symbol, untyped]?) -> bool
    def finish(state, call_id:, why:)
      move(%w[running died], state:, call_id:, arguments: nil, problem: why && Cipher.seal(why))
    end

    # For another process than the one that started it. It may have been put back and started anew since it was read.
    #: (String, call_id: untyped, why: Hash[Symbol, untyped]?) -> bool
    def abandon(state, call_id:, why:)
      ending = { state:, call_id:, arguments: nil, problem: why && Cipher.seal(why) }
      move("running", PlanItem.where(started_at: ..started_at), **ending)
    end

    private

    #: (Hash[String, untyped]) -> String
    def with_line(found) = Cipher.seal(found.merge(line.stringify_keys))

    #: (untyped, ?untyped, **untyped) -> bool
    def move(from, among = PlanItem, **changes)
      moved = among.where(id:, state: from).update_all(changes) == 1
      moved.tap { self.state = changes.fetch(:state) if moved }
    end
  end
end
