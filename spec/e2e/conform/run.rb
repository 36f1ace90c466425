# frozen_string_literal: true

# Runs the official tools against the dummy app. `rake conform` installs them first.
require_relative "../../dummy/script/local_app"

# The other scenarios need the suite's example tools, prompts or resources.
SCENARIOS = {
  "2025-11-25" => %w[server-initialize ping tools-list resources-list dns-rebinding-protection],
  "2026-07-28" => %w[tools-list resources-list sep-2164-resource-not-found dns-rebinding-protection http-header-validation
                     server-sse-multiple-streams input-required-result-unsupported-methods server-stateless caching]
}.freeze

# The packages bring the Node.js that they need.
ENV["PATH"] = [File.expand_path("../node_modules/.bin", __dir__), ENV.fetch("PATH")].join(File::PATH_SEPARATOR)
ENV["MCP_INSPECTOR_SECRET_STORE"] = "memory"

# The block sums up what a command printed, or gives nil if that is no pass.
def check(name, *command)
  output, errors, status = Open3.capture3(*command, chdir: LocalApp::DUMMY)
  summary = yield(output, errors) if status.success?
  puts summary ? "ok    #{name}: #{summary}" : "FAIL  #{name}\n#{output}#{errors}"
  summary
end

def conformance(name, *arguments)
  check(name, "conformance", *arguments) { |output| output[%r{Passed: [1-9]\d*/.*}] }
end

# The inspector exits 0 on a warning, which it prints to standard error.
def lint(name, era, *target)
  options = %W[--protocol-era #{era} --method tools/list --strict --stored-auth-only --connect-timeout 0]
  check("#{era} schema lint, #{name}", "mcp-inspector", "--cli", *target, *options) do |output, errors|
    count = JSON.parse(output).fetch("tools").size
    "#{count} tools, no findings" if count.positive? && errors.empty?
  end
end

$stdout.sync = true
app = LocalApp.new(environment: "production")
begin
  app.rails("db:migrate", "db:seed")
  app.start(rackup: File.expand_path("config.ru", __dir__))
  url = "#{app.url}/mcp"

  results = SCENARIOS.flat_map do |revision, scenarios|
    scenarios.map do |scenario|
      conformance("#{revision} #{scenario}", "server", "--url", url, "--spec-version", revision, "--scenario", scenario,
                  "--expected-failures", File.expand_path("expected_failures.yml", __dir__))
    end
  end
  results << conformance("OAuth metadata", "authorization", "--url", url, "--scenario", "authorization-server-metadata-endpoint")

  # A client hands its server little of its own environment.
  settings = ENV.select { |name, _| name.match?(/\A(BUNDLE|GEM)_/) }.merge(app.env).map { |pair| pair.join("=") }
  stdio = ["env", *settings, RbConfig.ruby, "bin/rails", "activeadmin_mcp:stdio", "AS=admin@example.com"]
  %w[legacy modern].each { |era| results << lint("HTTP", era, url, "--transport", "http") << lint("stdio", era, *stdio) }
  abort "#{results.count(nil)} of #{results.size} failed." unless results.all?
ensure
  app.stop
end
