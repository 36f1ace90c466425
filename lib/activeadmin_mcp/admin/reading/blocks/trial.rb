# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Blocks
        # One run of a column's block, on a record that has no values but notes each use of them.
        class Trial
          # @rbs @addresses: String?
          # @rbs @given: Hash[String, untyped]
          # @rbs @linked: untyped
          # @rbs @model: untyped
          # @rbs @record: untyped
          # @rbs @value: TrackedValue?

          CURRENT = LocalState.new(:block_trial)

          attr_reader :marks #: Marks
          # The names that the page's select list adds to a real record.
          attr_reader :selected #: Array[String]
          # The first attribute that the block asked for, keys apart.
          attr_reader :attribute #: String?
          # What it drew. Nil if it did more than a trial allows.
          attr_reader :html #: String?
          # Whether it drew the value, and whether a helper rounded it on the way.
          attr_accessor :shown, :rounded #: bool?

          #: () -> Trial?
          def self.current = CURRENT.value

          # The attribute in `given` has a real value, with which the block may do anything.
          #: (untyped, Hash[String, untyped], Array[String]) -> void
          def initialize(model, given, selected)
            @selected = selected
            @model = model
            @given = given
            @marks = Marks.new
          end

          # The block is given the record. It gives back what the column's block did, and the HTML that it has added.
          #: () { (untyped) -> [untyped, String] } -> self
          def run
            record = @record = TrackedRecord.build(@model, @given, self)
            catch(self) { CURRENT.with(self) { finish(*yield(record)) } }
            self
          rescue AppError => e
            AppError.expect(e) unless e.is_a?(NoMethodError) || e.is_a?(TypeError)
            self
          end

          #: () -> bot
          def stop = throw(self)

          #: (String) { () -> untyped } -> untyped
          def read(name)
            return text(:key) if Array(@model.primary_key).include?(name)

            note(name)
            return yield if @given.key?(name)

            foreign_key?(name) ? text(:foreign_key) : @value ||= TrackedValue.new(self)
          end

          #: (String?) -> void
          def read_raw(name)
            note(name) if name && Array(@model.primary_key).exclude?(name)
            stop unless name && @given.key?(name)
          end

          #: (untyped) -> untyped
          def follow(link)
            stop if link.scope || !link.foreign_key.is_a?(String)
            note(link.foreign_key)
            @linked = LinkedRecord.build(self, link.klass) if @linked.nil?
            @linked
          end

          #: () -> String
          def key = marks.take(:key)

          #: (Symbol) -> TrackedText
          def text(kind) = marks.hand_out(TrackedText.new(self, kind))

          #: (untyped) -> bool
          def value?(object) = !nil.equal?(@value) && @value.equal?(object)

          #: (untyped) -> bool
          def linked?(object) = !@linked.nil? && @linked.equal?(object)

          #: (untyped) -> bool
          def own?(object) = @record.equal?(object)

          #: () -> Records::Attribute
          def column = Records::Attribute.new(@model, attribute.to_s)

          # An address that a link was given, which is drawn though the link is not.
          #: (String) -> void
          def add_address(url) = @addresses = "#{@addresses} #{url}"

          private

          #: (String) -> void
          def note(name)
            @attribute ||= name
            stop unless attribute == name
          end

          #: (String) -> bool
          def foreign_key?(name)
            @model.reflect_on_all_associations(:belongs_to).any? { |link| link.foreign_key == name }
          end

          # ActiveAdmin draws a record that a block returns as a link to it.
          #: (untyped, String) -> void
          def finish(result, added)
            self.shown = true if value?(result)
            drawn = case result
                    when TrackedText then %(<a href="#{result}"></a>)
                    when TrackedValue, Arbre::Element then ""
                    when ActiveRecord::Base then linked?(result) ? %(<a href="#{result.to_param}"></a>) : stop
                    else result.to_s
                    end
            @html = "#{added}#{drawn}" if marks.all_in?("#{added}#{drawn}#{@addresses}")
          end
        end
      end
    end
  end
end
