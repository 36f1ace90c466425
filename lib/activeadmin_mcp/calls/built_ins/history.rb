# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class History < BuiltIn
        PER_PAGE = 25
        MOST_RECORDS = 50
        NO_TIME = "since must be a date or a time, such as 2026-01-31 or 2026-01-31T09:30:00Z."
        FILTERS = { resource: {}, id: { read_as: :id }, since: { hint: "A date or time" },
                    plan: { read_as: :id } }.freeze

        declare "List this user's writes, newest first, with old and new values.",
                position: 150, params: Tools::Params[FILTERS, :offset]

        private

        #: () -> Answer
        def perform
          resource, key = agent.inside { |context| subject(context) }
          rows = filtered(resource, key).includes(:token).order(id: :desc).offset(offset).limit(PER_PAGE + 1).to_a
          calls = describe(rows.first(PER_PAGE), key && [resource, key])
          # The records have been through the rule of their own resources.
          layout = { key: "call", revealed: %w[token records] }
          more = rows.size > PER_PAGE
          Answer.of(Tools::Result.new({ calls: }, rows: { field: "calls", layout:, offset:, more: }))
        end

        # The resource's name and the record's key, as far as they are given.
        #: (Admin::CallContext) -> [String?, String?]
        def subject(context)
          name, id = params.values_at("resource", "id")
          raise Refusal.invalid_arguments(["id needs resource."]) if id && !name

          registration = Tools::ResourceFinder.new(context).find(name) if name
          [registration&.name, (Admin::Ids::Key.text(key_of(context, registration, id)) if registration && id)]
        end

        # A record that has been deleted is known only by its key.
        #: (Admin::CallContext, Admin::Registration, String) -> untyped
        def key_of(context, registration, given)
          spelling = Admin::Ids::Spelling.new(given, "id", registration, agent.request)
          return spelling.key if spelling.kind == :key

          id = Admin::Ids::Resolver.new(context, registration).resolve({ "id" => given }).fetch("id")
          parent_id = spelling.parent_id
          id.key || (spelling.key if spelling.bare?) ||
            Admin::Reading::RecordPage.open(context, registration, id:, parent_id:, form_fields: nil, &:record).id
        end

        #: (String?, String?) -> untyped
        def filtered(resource, key)
          calls = Trail.calls_of(agent)
          calls = calls.where(plan_id: row_id("plan")) if params["plan"]
          calls = calls.where(created_at: since..) if params["since"]
          resource ? Trail.about(calls, resource, key, known: key && !readable?(resource, key)) : calls
        end

        #: (String, String) -> bool
        def readable?(resource, key)
          record = Admin::History::RecordChange.new(resource:, key:)
          agent.inside { |context| Admin::History::ChangeReader.read(context, [record]) }.any?
        end

        #: () -> untyped
        def since
          Time.zone.iso8601(params.fetch("since").sub(/\A([\d-]+) +(?=\d)/, '\1T').upcase)
        rescue ArgumentError
          raise Refusal.invalid_arguments([NO_TIME])
        end

        #: (Array[untyped], Array[String?]?) -> Array[Hash[Symbol, untyped]]
        def describe(rows, only)
          stored = rows.map do |row|
            Trail.changes_of(row).select { |change| change.kind && [nil, [change.resource, change.key]].include?(only) }
          end
          listed = stored.map { |changes| changes.first(MOST_RECORDS) }
          read = agent.inside { |context| Admin::History::ChangeReader.read(context, listed.flatten) }
          rows.zip(stored, listed).map do |row, all, own|
            records = read.shift(own.to_a.size).compact.map { |one| record(one, whole: !only.nil?) }
            entry(row, records).merge(all == own ? {} : { note: "Only its first #{MOST_RECORDS} records are listed." })
          end
        end

        #: (untyped, Array[Hash[Symbol, untyped]]) -> Hash[Symbol, untyped]
        def entry(row, records)
          effects = row.effects.to_h
          at = Records::Value.encode(row.created_at.change(usec: 0))
          { call: row.id, tool: row.tool, at:, token: row.token&.name,
            outcome: Trail.outcome_of(row), plan: row.plan_id, records:, jobs: effects.fetch("jobs", []),
            mails: effects.fetch("mails", 0) }
        end

        #: (Admin::History::ReadableChange, whole: bool) -> Hash[Symbol, untyped]
        def record(one, whole:)
          change = one.told
          { resource: change.resource, id: one.id, change: change.kind,
            changes: whole ? change.changes : Admin::History::RecordChange.brief(change.changes) }
        end
      end
    end
  end
end
