# frozen_string_literal: true

require_relative "../../dummy/script/local_app"

RSpec.describe "The limits on an agent" do
  before { travel_to Time.now.change(sec: 20) }

  def be_limited(seconds) = fail_with(:rate_limited).and(include("retry_after" => seconds))

  describe "calls_per_minute" do
    before { limits.calls_per_minute = 3 }

    shared_examples "a limit" do
      it "refuses the next call of that token until the minute is over" do
        counting_action
        expect([probe, query("Skill"), probe(id: 0)]).to match([be_done, include("records"), fail_with(:not_found)])
        expect([probe, query("Skill")]).to all(be_limited(40))
        expect([runs, calls.last.outcome, probe(as: admin)]).to match([1, "rate_limited", be_done])

        travel 40.seconds
        expect(probe).to be_done
      end
    end

    it_behaves_like "a limit"

    context "with a cache that keeps nothing" do
      before { allow(Rails).to receive(:cache).and_return(ActiveSupport::Cache::NullStore.new) }

      it_behaves_like "a limit"
    end

    context "with Redis down" do
      before do
        down = ActiveSupport::Cache.lookup_store(:redis_cache_store, url: "redis://127.0.0.1:#{LocalApp.free_port}")
        allow(Rails).to receive(:cache).and_return(down)
      end

      after { expect(reported_errors).to all(be_a(Redis::CannotConnectError)) }

      it_behaves_like "a limit"
    end

    it "counts each call of a batch" do
      replies = post_mcp(Array.new(5) { |id| message("tools/call", { name: "list_resources" }, id:) })

      expect(replies.map { |reply| reply.dig("result", "isError") }).to eq([false, false, false, true, true])
    end

    it "starts from nothing an hour later" do
      4.times { query("Skill") }
      travel 1.hour

      expect(query("Skill")).to include("records")
    end

    it "is lifted by nil" do
      limits.calls_per_minute = nil

      expect(Array.new(5) { query("Skill") }).to all(include("records"))
    end
  end

  describe "changed_records_per_hour" do
    before do
      limits.changed_records_per_hour = 3
      counting_action(dry_run: true)
    end

    def suspend(count) = call("volunteer_suspend", ids: Array.new(count) { create_volunteer.id }, reason: "Strike")

    it "stops that user's writes, on any token, until enough of them are an hour old" do
      probe
      travel 10.minutes
      expect(suspend(2)).to be_done

      expect([probe, probe(as: admin), edit(volunteer, hours: 9)]).to all(be_limited(50 * 60))
      expect([query("Skill"), call("volunteer_flag", { id: volunteer.id }, as: coordinator), runs])
        .to match([include("records"), be_done, 1])
      travel 50.minutes + 1.second
      expect(probe).to be_done
    end

    it "counts the rows of a statement, and a record once" do
      limits.changed_records_per_hour = nil
      insert_volunteers(4) { {} }
      on_volunteers do
        collection_action(:bulk, method: :post, mcp: { description: "x" }) { Volunteer.update_all(flagged: true) && head(:ok) }
        member_action(:thrice, method: :post, mcp: { description: "x" }) { 3.times { resource.increment(:hours).save! } && head(:ok) }
      end
      [call("volunteer_bulk"), call("volunteer_thrice", id: Volunteer.first.id)]

      expect(calls.pluck(:changed_records)).to eq([4, 1])
    end

    it "counts no refusal, preview or replay, and still gives a replay" do
      [probe(id: 0), probe(dry_run: true), probe(idempotency_key: "k"), probe(idempotency_key: "k"), probe, probe]

      expect([runs, probe, probe(idempotency_key: "k")]).to match([3, be_limited(3600), include("replayed" => true)])
    end

    it "holds without any cache, and tells nobody of a hidden tool" do
      allow(Rails).to receive(:cache).and_return(ActiveSupport::Cache::NullStore.new)
      suspend(3)

      expect([probe, probe(token: token_for(admin, scopes: "read"))]).to match([be_limited(3600), be_an_unknown_tool])
    end
  end

  it "are counted for each user under an app's own authentication" do
    limits.calls_per_minute = 1
    users = [admin, viewer, admin]
    configure(authentication_method: ->(_request) { users.shift })

    expect(Array.new(3) { query("Skill") }).to match([include("records"), include("records"), be_limited(40)])
  end

  it "are lifted by nil from results, batches and suggestions" do
    %i[result_bytes batch_ids suggestions].each { |name| limits.public_send(:"#{name}=", nil) }
    on_volunteers do
      mcp = { description: "Probe", params: { n: { type: :integer, suggestions: -> { 1..60 } } } }
      batch_action(:probe, form: { n: :number }, mcp:) { |ids| render json: [ids.size, "x" * 70_000] }
    end
    insert_volunteers(1001) { {} }

    expect(call("volunteer_probe", ids: Volunteer.ids)["data"]).to eq([1001, "x" * 70_000])
    expect(properties("volunteer_probe").dig("n", "examples").size).to eq(60)
  end
end
