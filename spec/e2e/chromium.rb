# frozen_string_literal: true

require "capybara/cuprite"

Capybara.server = :puma, { Silent: true }
Capybara.default_max_wait_time = 10
Capybara.register_driver(:chromium) do |app|
  # Chromium's sandbox does not start as root, which is how CI runs.
  Capybara::Cuprite::Driver.new(app, window_size: [1280, 2000], timeout: 60, process_timeout: 60, browser_options: { "no-sandbox": nil },
                                     url_allowlist: [%r{\Ahttp://127\.0\.0\.1:}])
end

RSpec.shared_context "with Chromium" do
  before(:context) { skip "Chromium is not installed" unless Ferrum::Browser::Options::Chrome.instance.detect_path }

  let(:page) { Capybara::Session.new(:chromium, Rails.application) }

  # The server has a thread of its own, which would find the admin unloaded.
  before { AdminChanges.settle }

  after { page.quit }

  def log_in(user)
    page.fill_in "Email", with: user.email
    page.fill_in "Password", with: "password"
    page.find("[type=submit]").click
    page.assert_text "Signed in"
  end
end
