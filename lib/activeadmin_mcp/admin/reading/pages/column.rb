# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # A column of a table or an export, or a row of an attributes table.
        class Column
          attr_reader :label #: String
          # What it reads from the record. A block has none: `row(:body) { "***" }` names what it hides.
          attr_reader :name #: String?
          attr_reader :title #: String

          #: (untyped, untyped, ?untyped) -> void
          def initialize(label, data, title = label)
            @label = Html::PageText.of_markup(label.to_s) { nil }
            @name = data.to_s if data in Symbol | String
            @title = title.to_s
          end

          # Every name by which it could be known for a secret.
          #: (Registration) -> Array[String]
          def aliases(registration) = [label, *registration.attributes_behind([title, name].compact)]

          #: () -> Column
          def as_block = Column.new(ERB::Util.html_escape(label), nil, name || title)
        end
      end
    end
  end
end
