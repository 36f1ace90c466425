# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The resources that one agent can name.
    class ResourceFinder
      # @rbs @context: Admin::CallContext

      #: (Admin::CallContext) -> void
      def initialize(context)
        @context = context
      end

      # Those that the token reaches. The admin may still refuse any of them.
      #: () -> Array[Admin::Registration]
      def reachable = @context.catalog.registrations.select { |registration| reachable?(registration) }

      # By its registered name, or else by a spelling or a label that only it has.
      #: (String) -> Admin::Registration
      def find(name)
        named = @context.catalog.registration(name)
        return named if named && reachable?(named)

        alike = LooseName.select(name, reachable) { |registration| names_of(registration) }
        alike.one? ? alike.fetch(0) : choose(name, alike)
      end

      # The reachable resources of each namespace that lets this user in. Raises if none does.
      #: () ?{ (Admin::Visit, Admin::Registration) -> boolish } -> Array[Admin::Registration]
      def admitted
        namespaces = @context.catalog.registrations.group_by(&:namespace).values
        refusal = Refusal.turned_away
        found = namespaces.filter_map do |registrations|
          @context.in_namespace(registrations) do |visit|
            registrations.select { |one| reachable?(one) && (!block_given? || yield(visit, one)) }
          end
        rescue Refusal => e
          refusal = e if e.is_a?(Refusal::Redirected)
          raise if e.code == "failed"
        end
        found.empty? ? raise(refusal) : found.flatten
      end

      private

      #: (Admin::Registration) -> bool
      def reachable?(registration) = registration.active_record? && @context.agent.reaches?(registration)

      #: (Admin::Registration) -> Array[String]
      def names_of(registration)
        config = registration.config
        menu = config.menu_item_options || {}
        labels = [config.resource_label, config.plural_resource_label, menu[:label]]
        [registration.name, registration.label, *labels.grep(String)]
      end

      # A refusal names only the resources that this user may read.
      #: (String, Array[Admin::Registration]) -> Admin::Registration
      def choose(name, alike)
        known = admitted { |visit, registration| authorized?(visit, registration) }
        candidates = alike & known
        return candidates.fetch(0) if candidates.one?

        quoted = name.truncate(80).to_json
        if candidates.any?
          raise Refusal.invalid_arguments(["resource #{quoted} could mean #{candidates.map(&:name).join(" or ")}."])
        end

        raise Refusal.new(:not_found, "There is no resource #{quoted}.#{Core.did_you_mean(name, known.map(&:name))} " \
                                      "list_resources has the ones that you can read.")
      end

      #: (Admin::Visit, Admin::Registration) -> boolish
      def authorized?(visit, registration)
        Admin::UndispatchedController.build(visit, registration).authorized?(:read, registration.model)
      rescue AppError => e
        AppError.report(e)
      end
    end
  end
end
