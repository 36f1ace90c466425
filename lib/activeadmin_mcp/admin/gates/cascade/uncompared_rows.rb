# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Gates
      class Cascade
        # The rows that deleting a record would delete or unlink, and that its baseline says nothing of. They may be
        # someone's later work, which an undo must not take with it.
        class UncomparedRows
          # @rbs @child: bool
          # @rbs @foreign_keys: ForeignKeys
          # @rbs @record: untyped

          # These hold the values of a form's own fields.
          FIELD_MODELS = /\A(?:ActiveStorage|ActionText)::/

          # A form's `child` is compared only with what its form could write, and any other record with its dependents.
          #: (untyped, ForeignKeys, child: bool) -> void
          def initialize(record, foreign_keys, child:)
            @record = record
            @foreign_keys = foreign_keys
            @child = child
          end

          #: () -> bool
          def any?
            branches = Records::Dependents.branches(@record) or return true
            compared, others = branches.partition { |owner, link, _| compared?(owner, link) }
            others.any? { |_, link, rows| link.options[:dependent] && rows.any? } || by_database?(compared)
          end

          private

          #: (untyped, untyped) -> bool
          def compared?(owner, link)
            !@child || Records::ChildDigests.covers?(owner, link) || FIELD_MODELS.match?(link.klass.name)
          end

          # Follows the delete through the compared rows, until a foreign key leads to more than those.
          #: (Array[untyped]) -> bool
          def by_database?(branches)
            known = [@record, *branches.flat_map(&:last)].uniq.group_by { |row| Table.of(row.class).id }
            deleted = level = [@record]
            until level.empty?
              cascaded = level.group_by(&:class).map { |model, rows| follow(model, rows, known) }
              return true if cascaded.include?(nil)

              level = (cascaded.flatten | destroyed_with(level, branches)) - deleted
              deleted += level
            end
            false
          end

          #: (Array[untyped], Array[untyped]) -> Array[untyped]
          def destroyed_with(records, branches)
            owners = records.to_set
            branches.select { |owner, link, _| owners.include?(owner) && Link::DELETING.include?(link.options[:dependent]) }
                    .flat_map(&:last)
          end

          # The known rows that the database would delete with these. Nil if it would touch any other.
          #: (untyped, Array[untyped], Hash[untyped, Array[untyped]]) -> Array[untyped]?
          def follow(model, rows, known)
            keys_to(model).product(rows.each_slice(KEYS_PER_STATEMENT).to_a).flat_map do |(link, deletes), some|
              keys = some.map { |row| values(row, link.from) }.reject { |key| key.include?(nil) }
              own = pointing_to(keys, link, known)
              return nil if keys.any? && link.rows(keys, columns: [], limit: own.size + 1).size > own.size

              deletes ? own : []
            end
          end

          # The links in a join table are compared by their far ends.
          #: (untyped) -> Array[[Link, bool]]
          def keys_to(model)
            joins = model.reflect_on_all_associations(:has_and_belongs_to_many).map(&:join_table)
            @foreign_keys.to(model).reject { |link, _| joins.include?(link.target.name) }
          end

          #: (Array[Array[untyped]], Link, Hash[untyped, Array[untyped]]) -> Array[untyped]
          def pointing_to(keys, link, known)
            wanted = keys.to_set { |key| key.map(&:to_s) }
            known.fetch(link.target.id, []).select { |row| wanted.include?(values(row, link.to).map(&:to_s)) }
          end

          #: (untyped, Array[String]) -> Array[untyped]
          def values(row, columns) = row.attributes_for_database.values_at(*columns)
        end
      end
    end
  end
end
