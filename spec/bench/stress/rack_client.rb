# frozen_string_literal: true

# Calls the app in process, and adds up what its requests cost.
class RackClient
  attr_reader :called

  def initialize(token)
    @headers = { "CONTENT_TYPE" => "application/json", "HTTP_AUTHORIZATION" => "Bearer #{token}" }
    @called = []
    @ms = @objects = 0
  end

  # Of the requests that the block sends.
  def cost
    @ms = @objects = 0
    yield
    { ms: @ms, objects: @objects }
  end

  def call(name, **arguments)
    @called |= [name]
    result = rpc("tools/call", name:, arguments:)
    text = result.dig("content", 0, "text")
    result["isError"] ? abort("#{name} failed: #{text[0, 500]}") : JSON.parse(text)
  end

  def rpc(method, **params)
    reply = +""
    request("POST", "/mcp", JSON.generate({ jsonrpc: "2.0", id: 1, method:, params: })) { |chunk| reply << chunk }
    JSON.parse(reply).fetch("result") { abort "#{method} failed: #{reply[0, 500]}" }
  end

  # It yields the body in pieces, so that a large one is never held.
  def request(method, url, input = "", &block)
    env = Rack::MockRequest.env_for(url, method:, input:, **@headers)
    counted do
      status, _, body = Rails.application.call(env)
      abort "HTTP #{status} from #{url}" unless status == 200
      body.each(&block)
      body.try(:close)
    end
  end

  private

  def counted
    objects = GC.stat(:total_allocated_objects)
    start = Meter.cpu
    yield
    @ms += Meter.cpu - start
    @objects += GC.stat(:total_allocated_objects) - objects
  end
end
