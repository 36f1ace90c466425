# frozen_string_literal: true

Parity.trait :select,
             columns: { skill_id: :integer }, permit: %i[skill_id],
             declare: proc { belongs_to :skill, optional: true },
             form: ->(f) { f.input :skill },
             start: -> { { skill_id: pick(nil, Skill.first.id) } },
             edit: ->(thing) { { skill_id: thing&.skill_id ? pick(nil, Skill.last.id) : Skill.last.id } }

Parity.trait :checkbox_ids,
             permit: [{ skill_ids: [] }],
             declare: proc { has_and_belongs_to_many :skills },
             form: ->(f) { f.input :skills, as: :check_boxes },
             start: -> { { skills: Skill.first(2) } },
             edit: lambda { |thing|
               first, *, last = Skill.ids.sort
               { skill_ids: thing ? pick([], [first, last], { add: [last] }, { add: [last], remove: [first] }) : [first, last] }
             }

Parity.trait :select_ids,
             permit: [{ need_ids: [] }],
             declare: proc { [has_many(:requirements), has_many(:needs, through: :requirements, source: :skill)] },
             form: ->(f) { f.input :needs, collection: Skill.order(:id) },
             start: -> { { needs: some(Skill.first(2)) } },
             edit: ->(_) { { need_ids: [*some(Skill.first(2)), Skill.last].map(&:id) } }

Parity.trait :children,
             columns: { parts_seen: :integer }, permit: [{ parts_attributes: %i[id heading remark checked_at _destroy] }],
             declare: proc { [has_many(:parts, -> { order(:id) }), accepts_nested_attributes_for(:parts, allow_destroy: true)] },
             admin: -> { before_save { |thing| thing.parts_seen = params[:thing][:parts_attributes]&.keys&.size } },
             form: lambda { |f|
               f.has_many(:parts, allow_destroy: true) do |part|
                 [part.input(:heading), part.input(:remark), part.input(:checked_at, start_year: 2030, end_year: 2030)]
               end
             },
             start: lambda {
               { parts_attributes: [{ heading: "One" }, { heading: "Two", remark: "Old", checked_at: Time.utc(2030, 1, 2, 3, 4, 5) }] }
             },
             settled: { parts_seen: 2 },
             edit: lambda { |thing|
               one, two = thing&.part_ids
               saved = ([{ id: one, heading: word }, { id: two, **pick({ _destroy: true }, { remark: word }) }] if thing)
               { parts_attributes: some([*saved, { heading: word }], pick(1, 2, 3)) }
             }

Parity.trait :one_child,
             permit: [{ cover_attributes: %i[id color finish] }],
             declare: proc { [has_one(:cover), accepts_nested_attributes_for(:cover)] },
             form: lambda { |f|
               f.inputs(for: [:cover, f.object.cover || Cover.new]) { |cover| [cover.input(:color, as: :string), cover.input(:finish)] }
             },
             start: -> { { cover_attributes: { color: "Red", finish: pick(nil, "Matt") } } },
             edit: ->(_) { { cover_attributes: { color: word } } }
