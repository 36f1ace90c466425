# frozen_string_literal: true

# The app as Rails' guide deploys it to a subdirectory. Any other path of the host is a 404.
RSpec.shared_context "with a sub-URI" do
  let(:root) { "/back/office" }
  let(:issuer) { "http://www.example.com#{root}/mcp" }
  let(:app) { Rack::URLMap.new(root => Rails.application) }

  before do
    AdminChanges.settle
    # The routes copy the setting at boot.
    [Rails.configuration, Rails.application.routes.instance_variable_get(:@config)].each do |config|
      config.relative_url_root = root
      undo << -> { config.relative_url_root = nil }
    end
  end
end
