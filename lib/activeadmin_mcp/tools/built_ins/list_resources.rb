# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class ListResources < BuiltIn
        declare "List the kinds of record, with their attributes, scopes and tools.",
                position: 10, params: Params[:offset]

        private

        # Each resource costs visits, so only those are opened that the result and the read's time have room for.
        #: () -> Result
        def call
          all = resources.admitted
          entries = {} #: Hash[Integer, Hash[Symbol, untyped]]
          last = all.each.with_index(1).drop(offset).find do |registration, position|
            entry(registration)&.then { |found| entries[position] = found } && full?(entries.values)
          end
          Result.new({ resources: entries.values },
                     rows: { field: "resources", layout: { key: "name" }, next_offsets: entries.keys,
                             more: !last.nil? && last.last < all.size })
        end

        #: (Array[Hash[Symbol, untyped]]) -> boolish
        def full?(entries)
          most = ActiveadminMcp.config.limits.result_bytes
          Deadline.half_gone? || (most && Core.encode(entries).bytesize > most)
        end

        # A resource that refuses this user, or raises, is left out. A fault has been reported by then.
        #: (Admin::Registration) -> Hash[Symbol, untyped]?
        def entry(registration)
          Admin::Reading::ResourceOverview.open(context, registration) do |overview|
            { name: registration.name, description: registration.description, table: registration.model.table_name,
              parent: registration.parent_name, attributes: overview.readable.names, **overview.tabs.compact_blank,
              can: UsableTools.on_resource(overview) }.compact
          end
        rescue Refusal
          nil
        end
      end
    end
  end
end
