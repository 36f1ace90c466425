# frozen_string_literal: true

Parity.trait :whole_units,
             columns: { cents: [:integer, { default: 0 }] }, permit: %i[cents],
             admin: -> { before_save { |thing| thing.cents = params[:thing][:cents].to_i * 100 } },
             form: ->(f) { f.input :cents, input_html: { value: f.object.cents / 100 } },
             start: -> { { cents: 1200 } },
             edit: ->(_) { { cents: number } }

# An empty form does not show its format, so nothing is typed on create.
Parity.trait :american_date,
             columns: { paid_on: :date }, permit: %i[paid_on],
             admin: lambda {
               before_save { |thing| thing.paid_on = params[:thing][:paid_on].presence&.then { Date.strptime(_1, "%m/%d/%Y") } }
             },
             form: ->(f) { f.input :paid_on, as: :string, input_html: { value: f.object.paid_on&.strftime("%m/%d/%Y") } },
             start: -> { { paid_on: Date.new(2030, 3, pick(4, 25)) } },
             edit: ->(thing) { { paid_on: "05/06/2031" } if thing }

Parity.trait :blank_param,
             columns: { memo: :string, memo_seen: :string }, permit: %i[memo],
             admin: -> { before_save { |thing| thing.memo_seen = params[:thing][:memo].inspect } },
             form: ->(f) { f.input :memo },
             start: -> { { memo: nil, memo_seen: "never" } }, settled: { memo_seen: '""' },
             edit: ->(_) { { memo: word } }

Parity.trait :outside_param,
             columns: { channel_seen: :string }, permit: [],
             admin: -> { before_save { |thing| thing.channel_seen = params[:channel].inspect } },
             form: ->(_) { li { select_tag :channel, options_for_select(%w[post phone]) } },
             start: -> { { channel_seen: "never" } }, settled: { channel_seen: '"post"' },
             edit: ->(_) {}
