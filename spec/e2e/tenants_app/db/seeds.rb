# frozen_string_literal: true

%w[north south].each do |name|
  Current.set(tenant: Tenant.create!(host: "#{name}.localhost")) do
    puts ActiveadminMcp::ApiToken.create!(user: AdminUser.create!(email: "admin@example.com", password: "password")).raw_token
  end
end
