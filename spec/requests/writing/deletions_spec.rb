# frozen_string_literal: true

RSpec.describe "Deleting through a form" do
  with_tables do
    create_table(:squads) { |t| t.string :name }
    create_table(:players) { |t| [t.string(:name), t.references(:squad)] }
    create_table(:fines) { |t| t.references :player }
    create_table(:entries) { |t| [t.references(:squad), t.references(:skill)] }
  end

  let!(:squad) { Squad.create! }
  let!(:player) { Player.create!(name: "Keeper", squad_id: squad.id) }

  prepend_before do
    model("Fine")
    model("Player") { has_many :fines, dependent: :destroy }
    model("Entry") { [belongs_to(:squad), belongs_to(:skill)] }
    model("Squad") do
      has_many :players, dependent: :destroy
      has_many :entries, dependent: :destroy
      has_many :skills, through: :entries
      accepts_nested_attributes_for :players, allow_destroy: true
    end
  end

  def on_squads(inputs, **settings)
    register_on(Squad) do
      mcp(**settings) if settings.any?
      permit_params :name, player_ids: [], skill_ids: [], players_attributes: %i[id name _destroy]
      form { |f| f.inputs { [f.input(:name), inputs.call(f)] } }
    end
  end

  def on_players(**settings) = register_on(Player) { mcp(**settings) if settings.any? }

  {
    "dropping an item" => [->(f) { f.input :players, as: :check_boxes }, ->(_) { { player_ids: [] } }],
    "_destroy" => [->(f) { f.has_many(:players, allow_destroy: true) { |row| row.input :name } },
                   ->(id) { { players_attributes: [{ id:, _destroy: true }] } }]
  }.each do |way, (inputs, attributes)|
    context "by #{way}" do
      define_method(:remove) { |**options| update("Squad", id: squad.id, attributes: attributes.call(player.id), **options) }

      def refusal(**options) = leaving_the_database_as_it_is { remove(**options) }

      def expect_removal(**options) = expect([remove(**options), Player.count]).to match([include("updated" => be_one), 0])

      it "needs destroy: on the parent of an unregistered child" do
        on_squads(inputs)
        expect(refusal).to be_refused_for(/`mcp destroy: %i\[players\]` on Squad/)

        on_squads(inputs, destroy: true)
        expect_removal
      end

      it "is opened for the named children alone" do
        on_squads(inputs, destroy: %i[entries])
        expect(refusal).to be_refused_for(/destroy: %i\[players\]/)

        on_squads(inputs, destroy: %i[players])
        expect_removal
        expect([destroy("Squad", id: squad.id), Squad.count]).to match([fail_with(:not_available, /destroy: true/), 1])
      end

      it "needs a registered child's own destroy:, whatever its parent says" do
        on_squads(inputs, destroy: true)
        on_players
        expect(refusal).to be_refused_for(/Player: .*destroy: true/)

        on_players(destroy: true)
        expect_removal
      end

      it "needs the token to reach the child" do
        on_squads(inputs)
        on_players(destroy: true)

        expect(refusal(token: token_for(admin, resources: %w[Squad]))).to fail_with(:invalid_arguments)
        expect_removal(token: token_for(admin, resources: %w[Squad Player]))
      end

      it "asks the adapter about the row" do
        on_squads(inputs)
        on_players(destroy: true)
        change_namespace(authorization_adapter: adapter { |action, subject| !(action == :destroy && subject.try(:name) == "Keeper") })
        expect(refusal).to fail_with(:not_authorized, /delete a Player/)

        player.update!(name: "Reserve")
        expect_removal
      end

      it "waits for the approval that the child's confirm: asks for" do
        on_squads(inputs)
        on_players(destroy: true, confirm: %i[destroy])
        sign_in admin

        expect(refusal.tap { |asked| decide(asked, "Approve") }).to need_approval
        expect_removal
      end

      it "waits for an approval if it would cascade to a resource with confirm:" do
        on_squads(inputs, destroy: %i[players])
        register_on(Fine) { mcp confirm: true }
        Fine.create!(player_id: player.id)
        expect(refusal).to need_approval

        Fine.delete_all
        expect_removal
      end
    end
  end

  it "is listed by doctor, with its cascades" do
    on_squads(->(f) { f.input :players, as: :check_boxes }, destroy: %i[players])

    expect(rake("doctor").first).to match(/Squad: create, update.*; its form deletes players$/).and include("Squad's players: fines\n")
  end

  it "does not count join rows as deletes" do
    squad.skills << Skill.create!(name: "Rowing")
    on_squads(->(f) { f.input :skills, as: :check_boxes })

    expect([edit(squad, skill_ids: []), Entry.count, Skill.count]).to match([include("updated" => %w[skill_ids]), 0, 1])
  end

  it "does not count an item whose key is only cleared" do
    Squad.has_many :players, dependent: :nullify
    on_squads(->(f) { f.input :players, as: :check_boxes })

    expect([edit(squad, player_ids: []), player.reload.squad_id]).to match([include("updated" => %w[player_ids]), nil])
  end

  it "adds to a list that could delete, with no declaration" do
    other = Player.create!(name: "Winger")
    on_squads(->(f) { f.input :players, as: :check_boxes })

    expect([edit(squad, player_ids: { add: [other.id] }), squad.players.count]).to match([include("updated" => %w[player_ids]), 2])
  end
end
