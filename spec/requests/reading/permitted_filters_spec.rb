# frozen_string_literal: true

RSpec.describe "A page that permits its q, over a model without a Ransack allowlist", if: Ransack::VERSION.to_i >= 6 do
  before do
    extra_table(:gadgets) { |table| table.string :name, :state }
    extra_model("Gadget", ActiveRecord::Base)
    Gadget.create!([{ name: "Lamp", state: "new" }, { name: "Fan", state: "new" }, { name: "Lamp", state: "old" }])
  end

  def gadgets(permit:)
    register_on(Gadget) do
      config.filters = false
      before_action do
        params[:q] = params.fetch(:q, {}).merge(state_eq: "new")
        params[:q] = params[:q].permit(:state_eq, :name_eq) if permit
      end
    end
    sign_in admin
  end

  it "keeps the filter that the app adds, as the browser does" do
    gadgets(permit: true)
    get "/admin/gadgets"

    expect(html.css("tbody tr").size).to eq(2)
    expect([queried("Gadget", :name), queried("Gadget", :state, q: { name_eq: "Lamp" })]).to match([match_array(%w[Lamp Fan]), %w[new]])
  end

  it "fails, as the browser's page does, where the app has not permitted it" do
    gadgets(permit: false)

    expect([query("Gadget"), reported_errors]).to match([fail_with(:failed), include(have_attributes(message: /allowlisted/))])
  end
end
