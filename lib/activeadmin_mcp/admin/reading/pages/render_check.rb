# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # A trial of whether a page renders for this user, since one that raises shows them nothing. It costs as much as
        # the browser's request, so a success is remembered for as long as the code and the user stay the same.
        class RenderCheck
          # @rbs @action: String
          # @rbs @opener: PageOpener

          # Other things that a page rests on may change too.
          LIFE = 10 * 60
          ASSUMED = LocalState.new(:assumed_pages)

          # Takes each page that has not been tried to render. Gives the block's value, and whether there was any such.
          #: [T] () { () -> T } -> [T, bool]
          def self.assuming(&)
            assumed = [] #: Array[String]
            [ASSUMED.with(assumed, &), assumed.any?]
          end

          #: (PageOpener, String) -> void
          def initialize(opener, action)
            @opener = opener
            @action = action
          end

          #: () -> bool
          def passed? = memory.read(key) == :with_rows || ASSUMED.value&.push(@action).present?

          # A page without rows may draw less. The block says whether this one has any.
          #: (OpenPage) ?{ () -> bool } -> bool
          def pass?(opened)
            known = memory.read(key)
            return true if known == :with_rows

            found = block_given? && !yield ? :empty : :with_rows
            known == found || (renders?(opened) && memory.write(key, found, expires_in: LIFE))
          end

          #: (OpenPage) -> bool
          def renders?(opened)
            @opener.context.agent.probe { Html::ChoiceLimit.apply { opened.draw_content } }
            true
          rescue AppError => e
            cause = FailureReason.unwrap(e)
            Rails.logger&.warn("[activeadmin_mcp] #{@opener.registration.name}'s #{@action} page raises " \
                               "#{cause.class} at #{cause.backtrace&.first}")
            false
          end

          private

          #: () -> untyped
          def memory = @opener.context.catalog.rendered_pages

          # The user's times may change at each request, so it has only whether each is set, which may be a role.
          #: () -> String
          def key
            agent = @opener.context.agent
            [@opener.registration.name, @action, agent.request.host, agent.identity, state_of(agent.user)].hash.to_s
          end

          #: (untyped) -> Array[String]
          def state_of(user)
            stored = user.is_a?(ActiveRecord::Base) #: bool
            return user.try(:attributes).to_h.values.grep_v(Time).map(&:to_s) unless stored

            user.class.attribute_types.map do |name, type|
              time = Records::Attribute::FAMILIES[type.type] == :datetime
              (time ? user.read_attribute_before_type_cast(name).nil? : user._read_attribute(name) { nil }).to_s
            end
          end
        end
      end
    end
  end
end
