# frozen_string_literal: true

RSpec.describe "A client metadata document on a real HTTPS server" do
  include_context "with a server of client documents"

  let(:metadata) { { client_name: "Documented", redirect_uris: [OauthClient::CALLBACK] } }
  let(:client_id) { documents.publish(metadata) }

  before { sign_in admin }

  def refusal(**changes) = authorize(**changes) || (page_text if response.status == 400)

  it "is not fetched from a private address" do
    trust_documents

    expect([refusal, documents.requests]).to match([/public address/, []])
  end

  context "when its address counts as public" do
    before { take_loopback_for_public }

    it "needs a certificate that is trusted, and for its own host" do
      expect(refusal).to include("could not be fetched")
      trust_documents
      expect(refusal(client_id: documents.publish(metadata, host: "other.example"))).to include("could not be fetched")

      expect([documents.requests.compact, refusal]).to eq([[], nil])
    end

    it "connects the client, with one request that says nothing of the user" do
      trust_documents
      authorize
      expect(page_text).to match(/App Documented Published by client.example/i)

      tokens = refresh(connect)
      volunteer
      expect(query("Volunteer", token: tokens["access_token"])["records"].pluck("id")).to eq([volunteer.id])
      expect(grants.sole).to have_attributes(client_id:, name: "Documented", user: admin)
      expect(documents.requests.sole.downcase).to include("accept: application/json").and exclude("cookie", "authorization", "referer")
    end

    it "follows no redirect, and stops reading a large one" do
      trust_documents
      moved = documents.publish(metadata, status: "302 Found", headers: ["Location: #{client_id}"])
      expect([refusal(client_id: moved), documents.requests.size]).to match([/HTTP 302/, 1])

      expect(refusal(client_id: documents.publish({ **metadata, note: "x" * 1_000_000 }))).to include("larger than 5120 bytes")
    end

    it "is not fetched through the environment's proxy, which could reach private addresses" do
      trust_documents
      TCPServer.open("127.0.0.1", 0) do |proxy|
        address = "http://127.0.0.1:#{proxy.addr[1]}"
        stub_const("ENV", ENV.to_h.except("no_proxy", "NO_PROXY").merge("http_proxy" => address, "https_proxy" => address))

        expect([connected?(connect), proxy.accept_nonblock(exception: false)]).to eq([true, :wait_readable])
      end
    end
  end
end
