# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Ids
      # Settles which record each of a call's `id`, `ids` and `parent_id` names, before anything is run.
      # It only chooses an address: the visit's gates still decide.
      class Resolver
        # @rbs @context: CallContext
        # @rbs @registration: Registration
        # @rbs @slugs: bool?

        MOST_PARENTS = 10

        #: (CallContext, Registration) -> void
        def initialize(context, registration)
          @context = context
          @registration = registration
        end

        # The arguments, with an Id for `id` and `parent_id`, and primary keys for `ids`.
        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def resolve(arguments)
          return arguments if arguments.slice("id", "ids", "parent_id").empty?

          name = arguments.key?("ids") ? "ids" : "id"
          spellings = Array.wrap(arguments[name]).grep(String).map { |given| spell(given, name, @registration) }
          parent_id = parent(arguments["parent_id"], spellings)
          own = name == "ids" ? keys(spellings, parent_id) : spellings.first&.then { |one| record(one, parent_id) }
          arguments.merge({ name => own, "parent_id" => parent_id }.compact)
        end

        private

        #: (String, String, Registration) -> Spelling
        def spell(given, name, registration) = Spelling.new(given, name, registration, @context.agent.request)

        # A record's URL names its parent too.
        #: (String?, Array[Spelling]) -> String?
        def parent(given, spellings)
          return given unless @registration.parent

          settled = given && given_parent(given)
          in_urls = spellings.filter_map(&:parent_id).uniq
          return settled || in_urls.first unless (in_urls | [*settled]).many?

          raise Refusal.invalid_arguments(["A url is under another #{@registration.parent_name} than the rest of " \
                                           "the call. One call is for one parent."])
        end

        #: (String) -> String
        def given_parent(given)
          target = @registration.parent.target
          owner = @context.catalog.registrations.find { |one| one.config.equal?(target) } or return given
          spelling = spell(given, "parent_id", owner)
          return plain(spelling) unless in_doubt?(spelling, owner) { ParentFinder.declared?(@registration) }

          found = Deadline.enforce do
            Finder.in_namespace(@context, @registration) do |visit|
              Match.all(ParentFinder.new(visit, owner, @registration), spelling, nil)
            end
          end
          choose(spelling, found) { NotFound.parent(@registration) }
        end

        #: (Spelling, String?) -> Id
        def record(spelling, parent_id)
          found = matches([spelling], parent_id).fetch(spelling) if in_doubt?(spelling)
          choose(spelling, found) { NotFound.record(@registration, spelling.given) }
        end

        # A batch is sent primary keys, so a bare value is never taken for a URL's id.
        #: (Array[Spelling], String?) -> Array[String]
        def keys(spellings, parent_id)
          doubtful = spellings.select { |one| one.kind == :url ? slugs? : one.bare? && in_doubt?(one) }
          found = matches(doubtful, parent_id)
          check_unambiguous(found)
          spellings.map { |spelling| key_text(spelling, found[spelling]) }.uniq
        end

        #: (Spelling, Array[Match]?) -> String
        def key_text(spelling, found)
          key = spelling.kind == :url && found ? found.find(&:in_reach?)&.key : spelling.key
          return Key.text(key) unless key.nil?

          found && spelling.kind == :url ? spelling.given : spelling.value
        end

        # Whether the app has to be asked. Mostly its URLs hold the key, or the value cannot be one.
        #: (Spelling, ?Registration) ?{ () -> bool } -> bool
        def in_doubt?(spelling, registration = @registration, &own_finder)
          spelling.kind != :url && slugs?(registration, &own_finder) && !spelling.key.nil?
        end

        #: (?Registration) ?{ () -> bool } -> bool
        def slugs?(registration = @registration)
          return false unless registration.active_record?
          return !Finder.keys_in_urls?(registration.model) || yield if block_given?

          @slugs = !Finder.keys_in_urls?(registration.model) || Finder.own?(registration) if @slugs.nil?
          @slugs == true
        end

        # The block gives the refusal for no such record.
        #: (Spelling, Array[Match]?) { () -> Refusal } -> Id
        def choose(spelling, found)
          return plain(spelling) if found.nil? || (found.empty? && spelling.bare?)

          check_unambiguous({ spelling => found })
          in_reach = found.select(&:in_reach?)
          raise NotFound.unknown_parent if in_reach.many?

          (in_reach.first || found.first)&.id or raise yield
        end

        # A `key:` that cannot be a key is checked against its own text, which no record's is.
        #: (Spelling) -> Id
        def plain(spelling)
          Id.new(spelling.value, spelling, key: (spelling.key || spelling.value if spelling.kind == :key))
        end

        #: (Hash[Spelling, Array[Match]?]) -> void
        def check_unambiguous(found)
          problems = found.filter_map do |spelling, all|
            by_key, by_url = all.to_a.select(&:in_reach?).partition(&:by_key?)
            spelling.ambiguity(by_url.fetch(0).key) if by_key.any? && by_url.any?
          end
          raise Refusal.invalid_arguments(problems.first(Refusal::MOST_DETAILS)) if problems.any?
        end

        # One visit, or one under each parent that the ids could lead to. Nil where the app could not be asked.
        #: (Array[Spelling], String?) -> Hash[Spelling, Array[Match]?]
        def matches(spellings, parent_id)
          return {} if spellings.empty?

          seen = Deadline.enforce { parents(spellings, parent_id).filter_map { |one| matches_under(one, spellings) } }
          spellings.index_with { |spelling| merge(seen.map { |one| one.fetch(spelling) }) if seen.any? }
        end

        #: (String?, Array[Spelling]) -> Hash[Spelling, Array[Match]]?
        def matches_under(parent, spellings)
          Finder.open(@context, @registration, parent) do |finder|
            spellings.index_with { |spelling| Match.all(finder, spelling, parent) }
          end
        end

        # A record is met under every parent, and is in reach only under its own.
        #: (Array[Array[Match]]) -> Array[Match]
        def merge(lists) = lists.flatten.partition(&:in_reach?).flatten.uniq(&:key)

        #: (Array[Spelling], String?) -> Array[String?]
        def parents(spellings, parent_id)
          return [parent_id] if parent_id || !@registration.needs_parent?

          url_ids = UrlIds.new(@registration)
          all = spellings.flat_map { |spelling| url_ids.possible_parent_ids(spelling) }.uniq
          all.size > MOST_PARENTS ? raise(NotFound.unknown_parent) : all
        end
      end
    end
  end
end
