# frozen_string_literal: true

preferences = Struct.new(:theme, :rows)

Parity.trait :json_fields,
             columns: { prefs: :json }, permit: [{ prefs: %i[theme rows] }],
             declare: proc { attribute :prefs, :json },
             form: lambda { |f|
               f.fields_for(:prefs, preferences.new(*f.object.prefs&.values_at("theme", "rows"))) do |prefs|
                 prefs.text_field(:theme) + prefs.number_field(:rows)
               end
             },
             start: -> { { prefs: { theme: "dark", rows: 10, beta: true } } },
             edit: ->(_) { { prefs: { theme: word } } },
             kept: ->(thing) { thing.prefs.except("theme") }

Parity.trait :store_accessor,
             columns: { settings: :json }, permit: %i[language compact quota],
             declare: proc { [attribute(:settings, :json), store_accessor(:settings, :language, :compact, :quota)] },
             form: ->(f) { [f.input(:language), f.input(:compact, as: :boolean), f.input(:quota, as: :number)] },
             start: -> { { settings: { language: "en", compact: pick(true, false), quota: 5, seen: [1, 2] } } },
             edit: ->(_) { { language: word } },
             kept: ->(thing) { thing.settings.except("language") }
