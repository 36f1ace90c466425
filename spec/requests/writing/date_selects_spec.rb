# frozen_string_literal: true

RSpec.describe "A form's date selects" do
  let(:event) { create_event(starts_at: Time.utc(2030, 7, 19, 14, 45)) }

  def sent_on_update
    sent = []
    on_events { before_action(only: :update) { sent << params.to_unsafe_h.slice(:event, :season) } }
    yield
    sent.last
  end

  it "send the selected option, or else the first, as a browser would" do
    on_events { form { |f| f.inputs { [f.input(:title), f.input(:starts_at, include_blank: false, start_year: 2040, end_year: 2045)] } } }

    expect(sent_on_update { edit(event, title: "Fair") }["event"])
      .to include("starts_at(1i)" => "2040", "starts_at(2i)" => "7", "starts_at(3i)" => "19", "starts_at(5i)" => "45")
  end

  it "keep all their choices under a name of their own" do
    on_events do
      form { |f| f.inputs(:title) + text_node(select_year(2030, start_year: 2029, end_year: 2032, prefix: "season", discard_type: true)) }
    end

    expect([sent_on_update { edit(event, season: 2032) }["season"], edit(event, season: 2033)])
      .to match(["2032", fail_with(:invalid_arguments)])
  end
end
