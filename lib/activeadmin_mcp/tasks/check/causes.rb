# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    class Check
      # Why a filter or a header is refused, and the line that would open it. A caller is never told this.
      class Causes
        # @rbs @opener: Admin::PageOpener

        #: (Admin::PageOpener) -> void
        def initialize(opener)
          @opener = opener
        end

        #: (String) -> [Symbol, String?]?
        def of_filter(key)
          Admin::Reading::Index.open(@opener) do |index|
            name = Admin::Reading::Filters::PageFilter.stem(key) || key
            obstacle = index.filters.ransack.obstacle(key)
            next of_obstacle(obstacle) if obstacle
            next [:secret, "mcp reveal: %i[#{name}]"] if index.opened.secrets.rule.select([name]).any?

            default_filter(key)
          end
        end

        #: (String) -> [Symbol, String?]?
        def of_header(key)
          Admin::Reading::Index.open(@opener) { |index| Admin::Reading::SortPlan.new(index).obstacle(key)&.then { |one| of_obstacle(one) } }
        end

        private

        #: (String) -> [Symbol, String?]?
        def default_filter(key)
          registration = @opener.registration
          declared = Admin::Reading::DeclaredFilters.of(registration)
          name = (registration.config.filters.keys - declared.keys).select do |one|
            key.start_with?("#{one}_")
          end.max_by(&:size)
          [:default_filter, "preserve_default_filters!; filter :#{name}"] if name
        end

        #: (Admin::Reading::SqlCheck::Obstacle) -> [Symbol, String?]
        def of_obstacle(obstacle)
          option = { secret: "reveal", only: "only" }[obstacle.cause]
          return [obstacle.cause, nil] unless option
          if @opener.registration.holds?(obstacle.model)
            return [obstacle.cause,
                    "mcp #{option}: %i[#{obstacle.column}]"]
          end

          [obstacle.cause, "# #{obstacle.column} is #{obstacle.model}'s, which only its own resource can give"]
        end
      end
    end
  end
end
