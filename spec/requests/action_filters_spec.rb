# frozen_string_literal: true

RSpec.describe "An action's q" do
  let!(:events) { Event.kinds.keys.to_h { |kind| [kind, create_event(kind:, title: kind.humanize)] } }

  before do
    on_events do
      collection_action(:pick, method: :post, mcp: { description: "Pick", params: { q: { type: :object } } }) do
        render json: { ids: Event.ransack(params[:q]).result.ids.sort, q: params[:q] }
      end
      batch_action(:rename, mcp: { description: "Rename" }) do |ids|
        batch_action_collection.where(id: ids).update_all(title: "Renamed")
        head :ok
      end
    end
  end

  def pick(**filters) = call("event_pick", q: filters)

  def rename(kind, **filters) = call("event_rename", ids: [events[kind].id], q: filters)

  [false, true].each do |older|
    context "with a Ransack that #{older ? "casts an enum as its column" : "is the bundle's own"}" do
      before do
        next unless older && Ransack::Nodes::Attribute.private_method_defined?(:enum?)

        allow_any_instance_of(Ransack::Nodes::Attribute).to receive(:enum?).and_return(false)
      end

      [{ kind_eq: "training" }, { kind_not_eq: "training" }, { kind_in: %w[open_day training] }, { kind_not_in: %w[open_day] },
       { kind_eq_any: %w[open_day training] }, { kind_null: false, title_cont: "Train" }].each do |q|
        it "selects query's rows for #{q.to_json}" do
          expect(pick(**q).dig("data", "ids")).to eq(queried("Event", q:).sort).and be_present
        end
      end

      it "selects them for a batch action" do
        expect(rename("fundraiser", kind_eq: "training")).to fail_with(:not_found)
        expect(rename("training", kind_eq: "training")).to be_done
        expect(Event.where(title: "Renamed")).to eq([events["training"]])
      end

      it "selects them through an association" do
        create_donation(team: front_desk, status: :paid)
        create_donation(team: kitchen, status: :pledged)
        register_on(Team) do
          collection_action(:pick, mcp: { description: "Pick", params: { q: { type: :object } } }) do
            render json: Team.ransack(params[:q]).result.ids
          end
        end

        expect(call("team_pick", q: { donations_status_eq: "paid" })["data"]).to eq([front_desk.id])
      end
    end
  end

  it "reaches the body as a browser's filter would send it" do
    expect(pick(kind_eq: "training", title_eq: "Training").dig("data", "q")).to eq("kind_eq" => "2", "title_eq" => "Training")
  end

  it "means what the app's own ransacker does, as query's does" do
    before = Event._ransackers
    undo << -> { Event._ransackers = before }
    Event.ransacker(:title) { Event.arel_table[:source] }

    expect([pick(title_eq: "Training").dig("data", "ids"), queried("Event", q: { title_eq: "Training" })]).to eq([[], []])
  end

  it "is refused where Ransack would select other rows" do
    # Ransack joins every team, and query only those that this user can read.
    on_events { mcp reveal: %i[team_id] }
    register_on(Team) { controller { define_method(:scoped_collection) { Team.none } } }

    expect(pick(team_name_eq: "Kitchen")).to fail_with(:invalid_arguments, /other rows/)
    expect(pick(kind_eq: "training").dig("data", "ids")).to eq([events["training"].id])
  end
end
