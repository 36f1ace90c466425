# frozen_string_literal: true

require "tmpdir"
require "generators/activeadmin_mcp/install/install_generator"

RSpec.describe "The install generator in an app without Devise" do
  before { allow(Devise).to receive(:mappings).and_return({}) }

  def user_class_for(current_user_method)
    change_namespace(current_user_method:)
    Dir.mktmpdir do |destination_root|
      ActiveadminMcp::Generators::InstallGenerator.new([], { quiet: true }, { destination_root: }).write_initializer
      File.read("#{destination_root}/config/initializers/activeadmin_mcp.rb")[/user_class = "(.*)"/, 1]
    end
  end

  it "takes the model that the admin's user method is named after" do
    expect(user_class_for(:current_volunteer)).to eq("Volunteer")
  end

  it "leaves the setting to the developer where it finds no model, so that the app still boots" do
    AdminChanges.settle
    hide_const("AdminUser")
    Dir.mktmpdir do |destination_root|
      ActiveadminMcp::Generators::InstallGenerator.new([], { quiet: true }, { destination_root: }).write_initializer

      expect(File.read("#{destination_root}/config/initializers/activeadmin_mcp.rb")).to include("  # config.user_class =")
    end
  end

  it "falls back where that names no model, or only says user" do
    stub_const("Staff", Module.new)
    extra_model("User", table: "volunteers")

    expect([:current_staff, :current_nobody, :current_user, false].map { |name| user_class_for(name) }).to all(eq("AdminUser"))
  end
end
