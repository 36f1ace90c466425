# frozen_string_literal: true

RSpec.describe ActiveadminMcp::Configuration do
  subject(:config) { described_class.new }

  it "has defaults that come from the admin" do
    expect(config).to have_attributes(
      authentication_method: :token, user_class: "AdminUser", current_user_method: :current_admin_user, sign_in: nil,
      auth_header_name: "Authorization", namespaces: %i[admin], mount_strategy: :none, mount_path: "/mcp",
      menu_parent: nil, read_only: false, route_constraints: true, oauth: false,
      limits: have_attributes(request_bytes: 1_048_576, result_bytes: 45_000, batch_ids: 1000, suggestions: 50)
    )
  end

  {
    authentication_method: %i[token devise_token], user_class: ["Team", AdminUser], current_user_method: [:me, 1],
    sign_in: [proc {}, :sign_in], around_call: [proc {}, true], auth_header_name: ["X-Token", "X Token"],
    namespaces: [:root, []], mount_strategy: %i[append before], mount_path: %w[/agents agents],
    menu_parent: ["Settings", 1], allowed_origins: [%w[https://claude.ai], %w[*]], instructions: ["Hello", 1],
    secret_attributes: [[:iban, /\Assn/i], [/ssn(?!_known)/]], read_only: [true, "true"],
    route_constraints: [false, nil], oauth: [true, "yes"]
  }.each do |setting, (right, wrong)|
    it "takes #{setting}, and says how to fix a wrong one" do
      expect { config.public_send(:"#{setting}=", right) }.not_to raise_error
      expect { config.public_send(:"#{setting}=", wrong) }
        .to raise_error(ActiveadminMcp::ConfigurationError, /config\.#{setting} must be .+, not /)
    end
  end

  it "refuses a limit that is not a count" do
    { batch_ids: 0, request_bytes: "1MB", calls_per_minute: -1 }.each do |limit, value|
      expect { config.limits.public_send(:"#{limit}=", value) }.to raise_error(ActiveadminMcp::ConfigurationError, /#{limit}/)
      expect { config.limits.public_send(:"#{limit}=", nil) }.not_to raise_error
    end
  end

  it "keeps every other constant private" do
    expect(ActiveadminMcp.constants - %i[Generators])
      .to contain_exactly(:ApiToken, :Call, :Configuration, :ConfigurationError, :Engine, :TestHelper, :VERSION)
  end
end
