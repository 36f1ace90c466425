# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      module Pages
        # The text that pages draw for one record, by label.
        class CellTexts
          # @rbs @secrets: Secrets
          # @rbs @texts: Hash[String, String]

          #: (Secrets) -> void
          def initialize(secrets)
            @secrets = secrets
            @texts = {}
          end

          # A cell that holds only buttons is left out, as is one with neither a title nor words.
          #: (String, String) -> void
          def add(label, html)
            text = Html::PageText.of_cell(html) { @secrets }
            add_text(label, text) if text && (label.present? || text.present?)
          end

          # Adds the HTML that the block makes, unless that takes a secret.
          #: (String) { () -> String } -> void
          def draw(label)
            html = ""
            secret = @secrets.reads.read_in? { html = yield }
            add(label, html) unless secret
          end

          #: () -> Hash[String, String]
          def to_h = @texts

          # Two columns may share a label, and neither may be lost.
          #: (String, String) -> void
          def add_text(label, text)
            labels = (1..).lazy.map { |number| number == 1 ? label : "#{label} (#{number})" }
            @texts[labels.find { |candidate| @texts.fetch(candidate, text) == text }.to_s] = text
          end
        end
      end
    end
  end
end
