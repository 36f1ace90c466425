# frozen_string_literal: true

require "fileutils"
require "json"
require "net/http"
require "open3"
require "socket"

# Runs a Rails app's commands and its Puma in other processes, on loopback. The demo and the process
# specs share it.
class LocalApp
  DUMMY = File.expand_path("..", __dir__)
  BOOT_SECONDS = 90

  attr_reader :env, :port

  def self.free_port(wanted = 0)
    TCPServer.open("127.0.0.1", wanted) { |server| server.addr[1] }
  rescue Errno::EADDRINUSE
    free_port
  end

  def initialize(environment:, root: DUMMY, port: LocalApp.free_port, database_url: "sqlite3:tmp/local-#{port}.sqlite3")
    @root = root
    @port = port
    @database = File.join(root, "tmp/local-#{port}.sqlite3")
    @log = File.join(root, "tmp/local-#{port}.log")
    @env = { "RAILS_ENV" => environment, "DATABASE_URL" => database_url }
    FileUtils.mkdir_p(File.join(root, "tmp"))
    remove_files
  end

  def url = "http://127.0.0.1:#{port}"

  # Gives the output, the errors and the status.
  def attempt(*command) = Open3.capture3(@env, RbConfig.ruby, "bin/rails", *command, chdir: @root)

  def rails(*command)
    output, errors, status = attempt(*command)
    status.success? ? output : raise("bin/rails #{command.join(" ")} failed:\n#{output}#{errors}")
  end

  def token(email) = rails("activeadmin_mcp:token", "AS=#{email}", "NAME=Demo").strip

  def start(workers: 0, rackup: "config.ru")
    @pid = spawn(@env, RbConfig.ruby, Gem.bin_path("puma", "puma"), "--bind", "tcp://127.0.0.1:#{port}",
                 "--workers", workers.to_s, "--preload", rackup, chdir: @root, %i[out err] => @log)
    (BOOT_SECONDS * 10).times do
      return if listening?
      break @pid = nil if Process.wait(@pid, Process::WNOHANG)

      sleep 0.1
    end
    raise "Puma did not start:\n#{File.read(@log)}"
  end

  def wait = Process.wait(@pid).then { @pid = nil }

  def stop
    Process.kill("TERM", @pid) && wait if @pid
    remove_files
  end

  def post(body, token:, path: "/mcp")
    headers = { "Content-Type" => "application/json", "Authorization" => "Bearer #{token}" }
    Net::HTTP.start("127.0.0.1", port, nil) { |http| http.post(path, body, headers) }
  end

  def rpc(method, params = {}, **options)
    JSON.parse(post(JSON.generate({ jsonrpc: "2.0", id: 1, method:, params: }), **options).body).fetch("result")
  end

  private

  def listening?
    TCPSocket.open("127.0.0.1", port) { true }
  rescue Errno::ECONNREFUSED
    false
  end

  def remove_files = FileUtils.rm_f([@log, *Dir.glob("#{@database}*")])
end
