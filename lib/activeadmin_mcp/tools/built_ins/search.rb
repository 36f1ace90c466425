# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    module BuiltIns
      class Search < BuiltIn
        DEFAULT_LIMIT = 5
        MOST_MATCHES = 25
        MOST_WORDS = 10
        LONGEST_TEXT = 200
        # Of the time that is left, so that one slow resource cannot take it all and the reply is in time.
        SHARE = 0.5
        LAST_SHARE = 0.9
        PARAMS = { text: { required: true, read_as: :text }, resources: { type: :array },
                   limit: { type: :integer, minimum: 1, hint: "Per resource" } }.freeze

        declare "Find records by a name, an email or any words, across resources. " \
                "It gives ids and labels; show has the rest.",
                position: 25, params: PARAMS

        private

        #: () -> Result
        def call
          words = words_in(params.fetch("text"))
          chosen = chosen_resources
          found = chosen.to_h { |one| [one, search(one, words, one.equal?(chosen.last) ? LAST_SHARE : SHARE)] }
          Result.new(reply(found.transform_keys(&:name)), verbatim: %i[more not_searched], secrets: secrets_of(chosen))
        end

        #: (String) -> Array[String]
        def words_in(text)
          words = text.squish.split
          return words if words.size.between?(1, MOST_WORDS) && text.size <= LONGEST_TEXT

          raise Refusal.invalid_arguments(["text may have #{MOST_WORDS} words and #{LONGEST_TEXT} characters at most."])
        end

        #: () -> Array[Admin::Registration]
        def chosen_resources
          params["resources"].presence&.map { |name| resources.find(name) }&.uniq || resources.admitted
        end

        #: () -> Integer
        def limit = [params.fetch("limit", DEFAULT_LIMIT).to_i, MOST_MATCHES].min

        # Nil if it could not be searched. One that is closed to this user has no matches, unless it was named.
        #: (Admin::Registration, Array[String], Float) -> Array[Hash[Symbol, untyped]]?
        def search(registration, words, share)
          Deadline.share(share) { Admin::Reading::ResourceSearch.new(context, registration, words).first(limit + 1) }
        rescue Refusal => e
          return if %w[timeout failed invalid_arguments].include?(e.code)

          params["resources"].present? ? raise : []
        end

        #: (Hash[String, Array[Hash[Symbol, untyped]]?]) -> Hash[Symbol, untyped]
        def reply(found)
          matches = found.values.compact.flat_map { |own| own.first(limit) }.partition { |match| match[:exact] }.flatten
          missed = found.select { |_, own| own.nil? }.keys
          { matches: matches.map { |match| match.except(:exact) }, more: found.select do |_, own|
            own.to_a.size > limit
          end.keys,
            not_searched: missed, **(missed.any? ? { note: "For those under not_searched, use query." } : {}) }
        end

        # A label may hold the secret of any record that was found.
        #: (Array[Admin::Registration]) -> Hash[Symbol, untyped]
        def secrets_of(chosen) = { values: chosen.flat_map { |one| context.secrets(one).values }.uniq }
      end
    end
  end
end
