# frozen_string_literal: true

RSpec.describe "A destroy that keeps the row" do
  before do
    extra_table(:memos) do |t|
      t.string :title, :reason, :undo_token
      t.json :trail
      t.datetime :discarded_at
      t.integer :lock_version, :posts_count, null: false, default: 0
      t.timestamps
    end
    extra_model("Memo") { attribute :trail, :json }
  end

  let!(:memo) { Memo.create!(title: "Rota") }
  let(:discarded) { { "discarded_at" => [nil, a_string_starting_with(Time.current.year.to_s)] } }

  def memos(**settings, &more)
    register_on(Memo) do
      mcp(destroy: true, **settings)
      instance_exec(&more) if more
    end
  end

  def on_destroy(&) = Memo.define_method(:destroy, &)

  def destroy_memo(**arguments) = destroy("Memo", id: memo.id, **arguments)

  def be_kept(changes) = include("id" => memo.id, "kept" => true, "changes" => changes).and(exclude("code"))

  it "is not what a real delete says" do
    memos

    expect([destroy_memo, Memo.count]).to match([exclude("code", "kept", "changes"), 0])
  end

  it "is a success when the row stays on another tab" do
    memos do
      scope(:kept, default: true) { |all| all.where(discarded_at: nil) }
      scope(:discarded) { |all| all.where.not(discarded_at: nil) }
      controller { def destroy_resource(memo) = memo.update_attribute(:discarded_at, Time.current) }
    end

    expect(destroy_memo).to be_kept(include(discarded))
    expect([queried("Memo", scope: "discarded"), calls.sole.outcome]).to eq([[memo.id], "ok"])
  end

  it "is a success when the model writes the column itself" do
    memos
    on_destroy { update_columns(discarded_at: Time.current) }

    expect([destroy_memo, calls.sole.outcome]).to match([be_kept(include(discarded)), "ok"])
    expect(memo.reload.discarded_at).to be_present
  end

  it "says what changed when a default scope hides the row" do
    memos
    Memo.send(:default_scope) { where(discarded_at: nil) }
    on_destroy { update_columns(discarded_at: Time.current) }

    expect([destroy_memo, Memo.count, Memo.unscoped.count]).to match([be_kept(include(discarded)), 0, 1])
  end

  [true, false].each do |listed|
    it "gives only readable attributes of a row that is #{listed ? "still" : "no longer"} listed" do
      memos(hide: %i[reason lock_version])
      Memo.send(:default_scope) { where(discarded_at: nil) } unless listed
      on_destroy { update_columns(discarded_at: Time.current, reason: "Libel", undo_token: "abcdefgh", trail: { api_key: "k3y" }) }

      expect(destroy_memo).to be_kept(match(discarded.merge("trail" => [nil, { "api_key" => "[FILTERED]" }])))
    end
  end

  it "is cut to the size of a result" do
    memos
    limits.result_bytes = 1000
    on_destroy { update_columns(trail: { text: "x" * 5000 }) }

    expect(destroy_memo).to include("kept" => true, "truncated" => be_present)
    expect(JSON.parse(response.body).dig("result", "content", 0, "text").bytesize).to be <= 1000
  end

  it "is refused when an override declines, though the record was touched" do
    Memo.has_many :posts, foreign_key: :team_id
    memos do
      before_action(only: :destroy) { resource.update!(reason: "Asked") }
      controller do
        def destroy
          resource.touch
          Memo.increment_counter(:posts_count, resource.id)
          redirect_to collection_path, alert: "Memos are kept."
        end
      end
    end

    expect(destroy_memo).to fail_with(:refused, /still there/).and exclude("kept")
    expect([memo.reload.posts_count, calls.sole.outcome]).to eq([1, "refused"])
  end

  it "is refused when the model notes the attempt and gives an error" do
    memos
    on_destroy { update_columns(reason: "Tried") && errors.add(:base, "It is in use") && false }

    expect(destroy_memo).to fail_with(:refused).and include("details" => ["It is in use"])
  end

  it "can be previewed" do
    memos(dry_run: true)
    on_destroy { update_columns(discarded_at: Time.current) }

    expect(leaving_the_database_as_it_is { destroy_memo(dry_run: true) }).to be_kept(include(discarded))
  end
end
