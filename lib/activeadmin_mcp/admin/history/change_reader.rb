# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module History
      # The check of one resource's RecordChanges against what this user's pages show now. The index answers for many
      # records at once, and a record's own page and form for what is left.
      class ChangeReader
        # @rbs @context: CallContext
        # @rbs @labels: bool
        # @rbs @most_pages: Integer?
        # @rbs @registration: Registration

        KEYS_PER_STATEMENT = 500

        # One for each of `changes`, or nil where its record may not be read. Of each resource, `most_pages` records
        # have their own pages opened. Call it inside the app's `around_call`.
        #: (CallContext, Array[RecordChange], ?labels: bool, ?most_pages: Integer?) -> Array[ReadableChange?]
        def self.read(context, changes, labels: false, most_pages: nil)
          all = changes.map { |change| ReadableChange.new(change) }
          all.group_by { |one| one.stored.resource }.each do |name, own|
            registration = context.catalog.registration(name)
            next unless registration&.active_record? && context.agent.reaches?(registration)

            Deadline.enforce { new(context, registration, labels, most_pages).read(own) }
          end
          all.map { |one| one if one.found? }
        end

        # A key as results give it. Nil where it is a secret.
        #: (Registration, String?) -> untyped
        def self.id_of(registration, key)
          model = registration.model
          withheld = HiddenAttributes.new(Catalog.current, registration).withheld
          Records::Value.encode(Ids::Key.parse(model, key)) if key && !withheld.intersect?(Array(model.primary_key))
        end

        #: (CallContext, Registration, bool, Integer?) -> void
        def initialize(context, registration, labels, most_pages)
          @context = context
          @registration = registration
          @labels = labels
          @most_pages = most_pages
        end

        #: (Array[ReadableChange]) -> void
        def read(all)
          absent, present = all.partition { |one| one.stored.key.nil? || one.stored.gone? }
          accept(absent) if absent.any?
          on_pages(present.group_by { |one| one.stored.key.to_s })
          all.select(&:found?).then { |found| conceal(found) if found.any? }
        end

        private

        #: (Hash[String, Array[ReadableChange]]) -> void
        def on_pages(by_key)
          on_indexes(by_key) if index_first?(by_key.size)
          open = by_key.values.reject { |own| settled?(own) }
          open.first(@most_pages || open.size).each { |own| on_own_pages(own) }
        end

        #: () -> PageOpener
        def opener = PageOpener.new(@context, @registration)

        #: (Array[ReadableChange]) -> bool
        def settled?(own) = own.all? { |one| one.found? && one.untold.empty? }

        # There is no record to ask about, so it is enough that the resource may be read.
        #: (Array[ReadableChange]) -> void
        def accept(absent)
          attempt do
            @context.in_namespace([@registration]) do |visit|
              allowed = UndispatchedController.build(visit, @registration).authorized?(:read, @registration.model)
              absent.each { |one| one.accept(ChangeReader.id_of(@registration, one.stored.key)) } if allowed
            end
          end
        end

        #: (Integer) -> bool
        def index_first?(count) = count > 1 || (count == 1 && (@labels || !opener.has?("show")))

        #: (Array[ReadableChange]) -> void
        def conceal(found)
          secrets = @context.secrets(@registration)
          changes = RecordChange.conceal(found.map { |one| one.told.changes }, secrets.rule)
          found.zip(changes) { |one, pairs| one.keep_to(pairs.to_h) }
          return unless @labels

          labels = JSON.parse(HiddenAttributes.core.conceal(Core.encode(found.map(&:label)), secrets: secrets.to_h))
          found.zip(labels) { |one, label| one.label = label }
        end

        #: (Hash[String, Array[ReadableChange]]) -> void
        def on_indexes(by_key)
          ParentIndexes.new(@context, @registration).openers(by_key.keys).each { |one| on_index(one, by_key) }
        end

        #: (PageOpener, Hash[String, Array[ReadableChange]]) -> void
        def on_index(index_opener, by_key)
          attempt do
            Reading::NestedIndex.open(index_opener, **Reading::Index::WHOLE) do |index|
              database = Records::Stored.database(@registration.model)
              (index.rows.keyed? ? by_key.keys : []).each_slice(KEYS_PER_STATEMENT) do |keys|
                rows = Ids::Key.among(index.rows.relation, keys)
                rows.each { |row| read_row(index, row, by_key[row.id.to_s].to_a, database) }
              end
            end
          end
        end

        #: (Reading::Index, untyped, Array[ReadableChange], String) -> void
        def read_row(index, row, own, database)
          # First, while the row has been asked for nothing else.
          label = Reading::RecordLabels.new(index).of(row) if @labels
          own.each { |one| one.read(row, index.readable, database) }
          return unless @labels

          index.opened.secrets.add_record(row)
          own.each { |one| one.name_as(label, index.opened.url_of(row)) }
        end

        #: (Array[ReadableChange]) -> void
        def on_own_pages(own)
          attempt do
            own.fetch(0).stored.with_opener(@context, @registration) do |record_opener, id|
              attempt { on_show_page(record_opener, id, own) }
              on_form(record_opener, id, own) unless settled?(own)
            end
          end
        end

        #: (PageOpener, untyped, Array[ReadableChange]) -> void
        def on_show_page(record_opener, id, own)
          Reading::RecordPage.open(@context, @registration, id:, parent_id: record_opener.parent_id,
                                                            form_fields: ->(_opener) { [] }) do |page|
            readable = page.readable_with(own.flat_map(&:untold) & page.record.class.attribute_names)
            own.each { |one| one.read(page.record, readable) }
            own.each { |one| one.name_as(nil, page.opened.url_of(page.record)) } if @labels
          end
        end

        #: (PageOpener, untyped, Array[ReadableChange]) -> void
        def on_form(record_opener, id, own)
          Forms::FormPage.read(record_opener, id) do |form|
            only_key = Reading::ReadableAttributes.new(@registration, form.page.opened.secrets) { [] }
            own.each do |one|
              one.read(form.page.record, only_key)
              one.read_form(form.inside) if one.found?
            end
          end
        end

        # A page that keeps this user out, or raises, shows nothing.
        #: [T] () { () -> T } -> T?
        def attempt
          yield
        rescue Refusal => e
          raise if e.code == "timeout"
        end
      end
    end
  end
end
