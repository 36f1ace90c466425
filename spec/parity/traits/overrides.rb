# frozen_string_literal: true

Parity.trait :clock,
             columns: { seconds: :integer }, permit: %i[seconds],
             model: <<~RUBY,
               def seconds = super&.then { |all| format("%d:%02d", *all.divmod(60)) }

               def seconds=(text)
                 super(text.presence&.split(":")&.then { |minutes, rest| (minutes.to_i * 60) + rest.to_i })
               end
             RUBY
             form: ->(f) { f.input :seconds, as: :string },
             start: -> { { seconds: pick(nil, 1079) } },
             edit: ->(_) { { seconds: "#{number}:30" } }

Parity.trait :other_unit,
             columns: { weight: :integer }, permit: %i[weight],
             model: <<~RUBY,
               def weight = super&./(1000)

               def weight=(kilos)
                 super(kilos.presence && (kilos.to_i * 1000))
               end
             RUBY
             form: ->(f) { f.input :weight },
             start: -> { { weight: pick(nil, 12_000) } },
             edit: ->(_) { { weight: number } }

Parity.trait :stale_column,
             columns: { caption: :string, caption_en: :string }, permit: %i[caption],
             model: <<~RUBY,
               def caption = caption_en

               def caption=(text)
                 self.caption_en = text
               end
             RUBY
             form: ->(f) { f.input :caption },
             start: -> { { caption: pick("Stale", "Stale", nil), caption_en: pick("Fresh", "Fresh", nil) } },
             edit: ->(thing) { { caption: thing ? pick(word, "Stale") : word } }

Parity.trait :tidying_writer,
             columns: { handle: :string }, permit: %i[handle],
             model: <<~RUBY,
               def handle=(text)
                 super(text.to_s.downcase.presence)
               end
             RUBY
             form: ->(f) { f.input :handle },
             start: -> { { handle: pick(nil, "old") } },
             edit: ->(_) { { handle: "New#{number}" } }

Parity.trait :spaced_number,
             columns: { account: :integer }, permit: %i[account],
             model: <<~RUBY,
               def account=(text)
                 super(text.to_s.delete(" "))
               end
             RUBY
             form: ->(f) { f.input :account, as: :string, input_html: { value: f.object.account&.to_fs(:delimited, delimiter: " ") } },
             start: -> { { account: 123_456 } },
             edit: ->(_) { { account: "#{number} #{number}" } }
