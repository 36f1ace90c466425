# frozen_string_literal: true

require "openssl"
require "resolv"
require "socket"

# Publishes clients' metadata documents over real TLS, on loopback.
class DocumentServer
  HOST = "client.example"
  KEY = OpenSSL::PKey::EC.generate("prime256v1")

  attr_reader :certificate, :requests

  def initialize
    @certificate = self_signed
    @replies = {}
    @requests = []
    @socket = TCPServer.new("127.0.0.1", 0)
    context = OpenSSL::SSL::SSLContext.new.tap { |tls| tls.add_certificate(certificate, KEY) }
    @thread = Thread.new(OpenSSL::SSL::SSLServer.new(@socket, context)) { |server| loop { answer(server) } }
  end

  # Gives the document's URL, which is its client_id.
  def publish(metadata, host: HOST, status: "200 OK", headers: [])
    path = "/#{SecureRandom.hex}/client.json"
    "https://#{host}:#{@socket.addr[1]}#{path}".tap do |client_id|
      body = JSON.generate({ client_id:, **metadata })
      @replies[path] = ["HTTP/1.1 #{status}", "Content-Type: application/json", "Content-Length: #{body.bytesize}", *headers, "", body]
    end
  end

  def stop
    @thread.kill.join
    @socket.close
  end

  private

  def answer(server)
    connection = server.accept
    requests << connection.gets("\r\n\r\n")
    connection.write(@replies.fetch(requests.last.to_s.split[1], []).join("\r\n"))
  rescue OpenSSL::SSL::SSLError, SystemCallError
    # The other side did not trust the certificate, or had read enough.
  ensure
    connection&.close
  end

  def self_signed
    OpenSSL::X509::Certificate.new.tap do |made|
      made.version = 2
      made.subject = made.issuer = OpenSSL::X509::Name.new([["CN", HOST]])
      made.public_key = KEY
      made.not_before = Time.now - 60
      made.not_after = Time.now + 3600
      made.add_extension(OpenSSL::X509::ExtensionFactory.new.create_extension("subjectAltName", "DNS:#{HOST}"))
      made.sign(KEY, "SHA256")
    end
  end
end

RSpec.shared_context "with a server of client documents" do
  let(:documents) { DocumentServer.new }

  # No name is looked up.
  before { allow(Resolv).to receive(:getaddresses).and_return(%w[127.0.0.1]) }

  after { documents.stop }

  def trust_documents = stub_const("OpenSSL::SSL::SSLContext::DEFAULT_CERT_STORE", OpenSSL::X509::Store.new.add_cert(documents.certificate))

  def take_loopback_for_public
    require "ssrf_filter"
    stub_const("SsrfFilter::IPV4_BLACKLIST", SsrfFilter::IPV4_BLACKLIST.reject { |range| range.include?("127.0.0.1") })
  end
end
