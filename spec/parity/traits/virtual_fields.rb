# frozen_string_literal: true

Parity.trait :label_and_nickname,
             columns: { name: :string, code: :string }, permit: %i[label nickname],
             model: <<~RUBY,
               attr_accessor :nickname

               def label = code || name

               def label=(text)
                 self.code = text
               end
             RUBY
             declare: proc { before_validation { assign_attributes(name: code, code: nil) if nickname == "" } },
             form: ->(f) { [f.input(:label), f.input(:nickname)] },
             start: -> { { name: "A", code: nil } },
             edit: ->(_) { { label: word } }

Parity.trait :virtual_text,
             columns: { reason_seen: :string }, permit: %i[reason],
             model: "attr_accessor :reason",
             declare: proc { before_save { self.reason_seen = reason.inspect } },
             form: ->(f) { f.input :reason },
             start: -> { { reason_seen: pick(nil, "never") } }, settled: { reason_seen: '""' },
             edit: ->(_) { { reason: word } }

Parity.trait :virtual_checkbox,
             columns: { notify_seen: :string }, permit: %i[notify],
             model: "attr_accessor :notify",
             declare: proc { before_save { self.notify_seen = notify.inspect } },
             form: ->(f) { f.input :notify, as: :boolean, input_html: { checked: true } },
             start: -> { { notify_seen: pick(nil, "never") } }, settled: { notify_seen: '"1"' },
             edit: ->(_) { { notify: false } }

Parity.trait :two_columns,
             columns: { given: :string, family: :string }, permit: %i[full_name],
             model: <<~RUBY,
               def full_name = [given, family].compact.join(" ")

               def full_name=(text)
                 self.given, self.family = text.split(" ", 2)
               end
             RUBY
             form: ->(f) { f.input :full_name },
             start: -> { pick({ given: "Ada", family: "King" }, { given: nil, family: nil }) },
             edit: ->(_) { { full_name: word } }
