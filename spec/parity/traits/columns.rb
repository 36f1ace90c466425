# frozen_string_literal: true

Parity.trait :texts,
             columns: { note: :string, body: :text }, permit: %i[note body],
             form: ->(f) { [f.input(:note), f.input(:body)] },
             start: -> { { note: pick(nil, "", "Old"), body: pick(nil, "One\nTwo", "One\r\nTwo") } },
             edit: ->(thing) { pick({ note: word }, { body: word }, { note: thing&.note.present? ? nil : word }) }

Parity.trait :numbers,
             columns: { seats: :integer, price: [:decimal, { precision: 8, scale: 2 }] }, permit: %i[seats price],
             form: ->(f) { [f.input(:seats), f.input(:price)] },
             start: -> { { seats: pick(nil, 0, 7), price: pick(nil, "1.50") } },
             edit: ->(_) { pick({ seats: number }, { price: "#{number}.25" }) }

Parity.trait :checkbox_and_enum,
             columns: { active: :boolean, state: :integer }, permit: %i[active state],
             declare: proc { enum :state, { draft: 0, live: 1, closed: 2 } },
             form: ->(f) { [f.input(:active), f.input(:state)] },
             start: -> { { active: pick(nil, true, false), state: pick(nil, 0, 1) } },
             edit: ->(thing) { pick({ active: !thing&.active }, { state: "closed" }) }

Parity.trait :times,
             columns: { due_at: :datetime, day: :date }, permit: %i[due_at day],
             form: ->(f) { [f.input(:due_at, start_year: 2029, end_year: 2031), f.input(:day, as: :date_picker)] },
             start: -> { { due_at: pick(nil, Time.utc(2030, 3, 4, 9, 30, 45)), day: pick(nil, Date.new(2030, 1, 2)) } },
             edit: ->(_) { pick({ due_at: "2031-05-06T07:08:00Z" }, { day: "2031-05-06" }) }
