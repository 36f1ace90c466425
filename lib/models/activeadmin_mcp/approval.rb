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

    #: () -> untyped
    def self.waiting = where(state: "pending", expires_at: Time.now..)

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

    # The `records` column, from two JSON texts. A preview is encrypted, because it has old and new values.
    #: (String, String?) -> String
    def self.pack(names, preview)
      return names unless preview

      JSON.generate({ names: JSON.parse(names), preview: cipher.encrypt_and_sign(preview) })
    end

    #: () -> untyped
    def self.cipher = IdempotencyKey.cipher

    #: () -> Array[String]
    def names = unpacked.fetch("names")

    # The dry run's result, if the tool has one.
    #: () -> Hash[String, untyped]?
    def preview
      sealed = unpacked["preview"] or return
      JSON.parse(Approval.cipher.decrypt_and_verify(sealed), max_nesting: false, decimal_class: String)
    rescue ActiveSupport::MessageEncryptor::InvalidMessage
      # The app's secret has changed, and with it every digest that could lead a call here.
      nil
    end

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
    #: (used: bool) -> void
    def finish(used:) = update_columns(used ? { state: "spent", fingerprint: nil } : { state: "approved" })

    #: () -> bool
    def lapsed? = UNUSED.include?(state) && !expires_at.future?

    private

    #: () -> Hash[String, untyped]
    def unpacked = JSON.parse(self[:records]).then { |stored| stored.is_a?(Hash) ? stored : { "names" => stored } }

    # One statement, so that of several processes only one can make the move.
    #: (untyped, **untyped) -> bool
    def move(from, **changes)
      moved = Approval.where(id:, answers:, state: from, expires_at: Time.now..).update_all(changes) == 1
      reload
      moved
    end
  end
end
