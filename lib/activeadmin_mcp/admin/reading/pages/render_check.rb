# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # A trial of whether a page renders for this user, since one that raises shows them nothing. It costs as much as
        # the browser's request, so a success is remembered for as long as the code and the user stay the same.
        class RenderCheck
          # @rbs @action: String
          # @rbs @tour: Tour

          # Other things that a page rests on may change too.
          LIFE = 10 * 60

          #: (Tour, String) -> void
          def initialize(tour, action)
            @tour = tour
            @action = action
          end

          #: () -> bool
          def passed? = memory.read(key) == :with_rows

          # A page without rows may draw less. The block says whether this one has any.
          #: (Stop) ?{ () -> bool } -> bool
          def pass?(stop)
            known = memory.read(key)
            return true if known == :with_rows

            found = block_given? && !yield ? :empty : :with_rows
            known == found || (renders?(stop) && memory.write(key, found, expires_in: LIFE))
          end

          private

          #: () -> untyped
          def memory = @tour.reader.catalog.rendered_pages

          # Without the user's times, which may change at each request.
          #: () -> String
          def key
            agent = @tour.reader.agent
            user = agent.user.try(:attributes).to_h.values.grep_v(Time).map(&:to_s)
            [@tour.registration.name, @action, agent.request.host, agent.identity, user].hash.to_s
          end

          #: (Stop) -> bool
          def renders?(stop)
            @tour.reader.agent.probe { Forms::ChoiceLimit.apply { stop.draw_content } }
            true
          rescue Fault => e
            cause = Visit::Diagnosis.unwrap(e)
            Rails.logger&.warn("[activeadmin_mcp] #{@tour.registration.name}'s #{@action} page raises #{cause.class}")
            false
          end
        end
      end
    end
  end
end
