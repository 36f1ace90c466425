# frozen_string_literal: true

RSpec.describe "An action's redirect" do
  def redirect(to, **mcp)
    probe_action(**mcp) { redirect_to to, allow_other_host: true }
    draw_routes do
      ActiveAdmin.routes(self)
      get "/sessions/:code", to: ->(_) { [200, {}, []] }
    end
    probe["redirect_to"]
  end

  {
    "/admin/volunteers/7?scope=all" => "http://www.example.com/admin/volunteers/7?scope=all",
    "/sessions/k3y" => "http://www.example.com/sessions/[FILTERED]",
    "/sessions/k3y?next=k3y&k3y#k3y" => "http://www.example.com/sessions/[FILTERED]?next=[FILTERED]&[FILTERED]#[FILTERED]",
    "/admin/../sessions/k3y" => "http://www.example.com/[FILTERED]/[FILTERED]/[FILTERED]/[FILTERED]",
    "https://user:k3y@shop.example/admin/volunteers/k3y?a=k3y" => "https://shop.example/[FILTERED]",
    "https://shop.example" => "https://shop.example"
  }.each do |target, told|
    it("to #{target} is told as #{told}") { expect([redirect(target), stored_text]).to match([told, exclude("k3y")]) }
  end

  it "is told whole where the action says redirect: true" do
    expect(redirect("https://shop.example/orders/7?tab=1", redirect: true)).to eq("https://shop.example/orders/7?tab=1")
  end
end
