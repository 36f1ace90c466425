# frozen_string_literal: true

module ActiveadminMcp
  # A call that waits for a person: "pending", then "rejected", or "approved", "running" and "spent".
  # Only the one that now stands for a call has its `fingerprint`, which is unique.
  class Approval < Record
    LIFE = 15 * 60
    UNUSED = %w[pending approved].freeze

    self.table_name = "mcp_approvals"

    belongs_to :token, class_name: "ActiveadminMcp::ApiToken", optional: true

    # Counting the answers is what lets each sealed state be used once.
    generates_token_for(:elicitation, expires_in: LIFE) { answers }

    #: () -> untyped
    def self.expired = where(expires_at: ..Time.now)

    # For a person, or else for the agent to send its call again.
    #: () -> untyped
    def self.waiting = where(state: UNUSED, expires_at: Time.now..)

    # The one for this call on this `version` of its records, or on one of the `others`. The block describes it,
    # if it is new. Nil if another process has only just ended it.
    #: (String, String, *String) { () -> Hash[Symbol, untyped] } -> Approval?
    def self.standing(fingerprint, version, *others)
      outdated = expired.or(where(state: UNUSED).where.not(version: [version, *others]))
      outdated.where(fingerprint:).update_all(fingerprint: nil, expires_at: Time.now)
      now = Time.now
      claim({ fingerprint:, version:, created_at: now, expires_at: now + LIFE, **yield }) unless exists?(fingerprint:)
      find_by(fingerprint:)
    end

    # Its encrypted columns, from JSON texts. They have personal data, and a preview has old and new values.
    #: (arguments: String, names: String, ?preview: String?, ?changes: String, ?place: String?)
    #   -> Hash[Symbol, String]
    def self.seal(arguments:, names:, preview: nil, changes: "[]", place: nil)
      records = JSON.generate({ names: JSON.parse(names), preview:, changes: JSON.parse(changes), place: })
      { arguments: Cipher.encrypt(arguments), records: Cipher.encrypt(records) }
    end

    # As JSON text.
    #: () -> String
    def arguments = unseal(:arguments) || "{}"

    #: () -> Array[String]
    def names = unpacked.fetch("names")

    # What the call would do to its own records.
    #: () -> Array[Hash[String, untyped]]
    def record_changes = unpacked.fetch("changes", [])

    # The host and path that it was asked for at.
    #: () -> String?
    def place = unpacked["place"]

    # The dry run's result, if the tool has one.
    #: () -> Hash[String, untyped]?
    def preview = unpacked["preview"]&.then { |json| JSON.parse(json, max_nesting: false, decimal_class: String) }

    #: () -> bool
    def approve = move("pending", state: "approved")

    # A rejection has its full time, however late it came.
    #: () -> bool
    def reject = move(UNUSED, state: "rejected", expires_at: Time.now + LIFE)

    # False if the client's question has been answered already.
    #: (bool) -> bool
    def answer(accepted) = move(state, answers: answers + 1, state: accepted && state == "pending" ? "approved" : state)

    #: () -> bool
    def start = move("approved", state: "running")

    # An approval that no body has used is handed back.
    #: (used: bool, call_id: untyped) -> void
    def finish(used:, call_id:)
      update_columns(used ? { state: "spent", fingerprint: nil, call_id: } : { state: "approved" })
    end

    #: () -> bool
    def lapsed? = UNUSED.include?(state) && !expires_at.future?

    private

    #: () -> Hash[String, untyped]
    def unpacked = JSON.parse(unseal(:records) || "[]").then { |all| all.is_a?(Hash) ? all : { "names" => all } }

    # Format 1 has plain JSON. Nil if the secret is gone, and with it every digest that could lead a call here.
    #: (Symbol) -> String?
    def unseal(column) = self[column].then { |text| text.start_with?("{", "[") ? text : Cipher.decrypt(text) }

    # One statement, so that of several processes only one can make the move.
    #: (untyped, **untyped) -> bool
    def move(from, **changes)
      moved = Approval.where(id:, answers:, state: from, expires_at: Time.now..).update_all(changes) == 1
      reload
      moved
    end
  end
end
