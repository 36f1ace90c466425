# frozen_string_literal: true

module ActiveadminMcp
  # One call of a plan: "unchecked", then a "problem" or "ready", then "running", and at last "applied", "unconfirmed",
  # "failed" or "died". Only the process that moves it to "running" runs it.
  class PlanItem < Record
    # @rbs @details: Hash[String, untyped]?

    UNFINISHED = %w[ready running].freeze
    AMISS = %w[problem failed died].freeze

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

    # Its `code` and `error`.
    #: () -> Hash[String, String]
    def problem = Cipher.unseal(self[:problem]) || {}

    #: (Hash[String, untyped], confirm: String?, digest: String?) -> bool
    def pass(found, confirm:, digest:)
      move("unchecked", state: "ready", details: Cipher.seal(found), confirm:, digest:)
    end

    #: (Hash[Symbol, untyped], ?Hash[String, untyped]) -> bool
    def refuse(why, found = details)
      move(%w[unchecked ready], state: "problem", arguments: nil, problem: Cipher.seal(why), details: Cipher.seal(found))
    end

    #: () -> bool
    def start = move("ready", state: "running", started_at: Time.now)

    # For one whose body has not run.
    #: () -> bool
    def put_back = move("running", state: "ready", started_at: nil)

    # One that was taken for dead may have been only slow, and then has the last word.
    #: (String, call_id: untyped, ?why: Hash[Symbol, untyped]?) -> bool
    def finish(state, call_id:, why: nil)
      from = state == "died" ? %w[running] : %w[running died]
      move(from, state:, call_id:, arguments: nil, problem: why && Cipher.seal(why))
    end

    private

    #: (untyped, **untyped) -> bool
    def move(from, **changes) = PlanItem.where(id:, state: from).update_all(changes) == 1
  end
end
