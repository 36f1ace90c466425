# frozen_string_literal: true

require "net/http"
require_relative "../../dummy/script/local_app"

# The app under Puma, on loopback.
class Server
  WORKERS = 2

  def initialize
    root = Dir.mktmpdir
    @port = LocalApp.free_port
    puma = spawn(Worker.environment(gem: "ours", root:, every_tool: true), "puma", "--bind", "tcp://127.0.0.1:#{@port}",
                 "--workers", WORKERS.to_s, "--threads", "4:4", "--preload", "#{__dir__}/../app/config.ru", out: "#{root}/puma.log")
    at_exit { Process.kill("TERM", puma) && Process.wait(puma) && FileUtils.rm_rf(root) }
    1200.times { File.read("#{root}/puma.log").scan("booted").size == WORKERS ? break : sleep(0.1) }
    @headers = { "Content-Type" => "application/json", "Authorization" => "Bearer #{File.read("#{root}/token")}" }
  end

  # Of a `url`, only the path and the query are used.
  def request(method, url, body = nil)
    path = URI.join("http://127.0.0.1", url).request_uri
    Net::HTTP.start("127.0.0.1", @port, nil, read_timeout: 600) { |http| http.send_request(method, path, body, @headers) }
  end

  # Each worker's megabytes and live objects, by its id.
  def memory
    200.times.with_object({}) { |_, all| all.size == WORKERS ? (break all) : all.merge!(JSON.parse(request("POST", "/memory", "").body)) }
  end
end
