# frozen_string_literal: true

Parity.trait :array_checkboxes,
             columns: { days: [:integer, { array: true, default: [] }], sizes: [:string, { array: true, default: [] }] },
             permit: [{ days: [], sizes: [] }],
             form: ->(f) { { days: [1, 2, 3], sizes: %w[s m l] }.each { |name, collection| f.input name, as: :check_boxes, collection: } },
             start: -> { { days: pick([1], [1, 2]), sizes: pick(%w[s], %w[s m]) } },
             edit: ->(thing) { pick({ days: [3] }, { sizes: %w[m l] }, thing ? { days: [], sizes: [] } : { days: [2, 3] }) },
             kept: ->(thing) { (thing.days + thing.sizes).all?(&:present?) }

Parity.trait :array_text,
             columns: { aliases: [:string, { array: true }] }, permit: %i[aliases],
             form: ->(f) { f.input :aliases, as: :string },
             start: -> { { aliases: ["x", "y z"] } },
             edit: ->(_) {}, spared: %w[things.aliases]

Parity.trait :native_enum,
             columns: { mood: [:enum, { enum_type: :mood }] }, permit: %i[mood],
             declare: proc { enum :mood, %w[calm keen sour].index_with(&:itself) },
             form: ->(f) { f.input :mood, as: :select },
             start: -> { { mood: pick(nil, "calm") } },
             edit: ->(_) { { mood: pick("keen", "sour") } }

Parity.trait :range,
             columns: { season: :daterange }, permit: %i[season],
             form: ->(f) { f.input :season, as: :string, input_html: { value: f.object.season_before_type_cast } },
             start: -> { { season: Date.new(2030, 1, 1)...Date.new(2030, 2, 1) } },
             edit: ->(_) { { season: "[2031-03-01,2031-04-01)" } }

Parity.trait :range_text,
             columns: { term: :daterange }, permit: %i[term],
             form: ->(f) { f.input :term, as: :string },
             start: -> { { term: Date.new(2030, 1, 1)...Date.new(2030, 2, 1) } },
             edit: ->(_) {}, spared: %w[things.term]

Parity.trait :interval,
             columns: { stay: :interval }, permit: %i[stay],
             form: ->(f) { f.input :stay, as: :string },
             start: -> { { stay: 90.minutes } },
             edit: ->(_) { { stay: "PT#{pick(2, 3)}H" } }, spared: %w[things.stay]

Parity.trait :addresses,
             columns: { addr: :inet, network: :cidr }, permit: %i[addr network],
             form: ->(f) { [f.input(:addr, as: :string), f.input(:network, as: :string)] },
             start: -> { { addr: pick(nil, "192.0.2.1", "2001:db8::1"), network: "198.51.100.0/24" } },
             edit: ->(thing) { { network: "203.0.113.0/24", **pick({}, { addr: "192.0.2.#{thing ? 7 : 8}" }) } }, spared: %w[things.network]
