# frozen_string_literal: true

RSpec.describe "activeadmin_mcp:check" do
  include_context "with a kennel"

  def check(only = "Pet") = rake(:check, AS: admin.email, ONLY: only.to_s)

  it "finds the dummy app right, and changes nothing" do
    [volunteer, create_shift, create_post, create_donation, create_event, admin]
    output, status = leaving_the_database_as_it_is { check(nil) }

    expect([output, status]).to match([%r{^\[\d+/\d+\] Volunteer: tabs (\d+)/\1, filters (\d+)/\2, headers.*No result is wrong}m, 0])
    # PostgreSQL cannot sort by a JSON column, in the browser either.
    expect(reported_errors).to all(be_a(ActiveRecord::StatementInvalid))
  end

  it "groups what is closed by its cause, with lines that open it" do
    on_pets { preserve_default_filters! && filter(:pay) && mcp(hide: %i[pay]) }
    output, status = check
    expect([output, status]).to match([/secret.*# Pet.*filter pay_eq.*mcp reveal: %i\[pay\].*default filters.*  filter :weight/m, 0])

    on_pets { instance_eval(output[/default filters.*?\n(.*?)\n\n/m, 1]) }
    expect(check.first).to exclude("default filters")
  end

  it "offers writable: for an admin user's password, and not for a secret that is only unpermitted" do
    volunteer
    register_on(AdminUser) { filter(:id) && permit_params(:password) && form { |f| f.inputs(:password) } }
    output, = check("Volunteer,AdminUser")

    expect(output).to include("medical_notes is not permitted")
    expect(output.scan(/mcp writable: .*/)).to eq(["mcp writable: %i[password]"])
  end

  it "exits 1 where a tool's rows are not the page's" do
    on_pets do
      filter :name
      # The page then ignores its filters, which the tools do not.
      scope(:anew, default: true) { Pet.all }
    end

    expect(check).to match([/not the page's.*filter name_cont.*gives 1 rows.*and the page 3.*Some results are wrong/m, 1])
  end

  it "exits 1 where a tool fails, as doctor does, and says where" do
    on_pets do
      index(download_links: false) do
        column("Cell") do |pet|
          pet.name.size / (collection.offset_value && collection.limit_value == 3 ? 0 : 1)
        end
      end
    end

    expect([check, rake(:doctor, AS: admin.email)]).to all(match([/Pet.*query: ZeroDivisionError/m, 1]))
    reported_errors
  end

  it "does not blame the gem for a library's error that no line of the app's leads to" do
    on_pets { filter :no_such_scope, as: :select, collection: %w[a] }

    expect(check.first).to match(/index: NoMethodError at ransack-.*no_such_scope_eq/)
    reported_errors
  end

  it "names the settings to look at when the admin turns its user away" do
    expect([departed, admin].map { |user| rake(:check, AS: user.email, ONLY: "Team") })
      .to match([[/config\.sign_in/, 1], [exclude("config.sign_in"), 0]])
  end

  it "does not blame those settings for a callback that raises" do
    on_every_controller { raise "No tenant" }

    expect(check("Team")).to match([match(/raised an error/).and(exclude("config.sign_in")), 1])
    reported_errors
  end

  it "needs a user, and resources that exist" do
    expect([rake(:check), check("Pett")]).to match([[/AS=/, 1], [/no resource "Pett"/, 1]])
  end

  it "has doctor report no export that a download_links proc withholds" do
    register_on(Pet) { filter(:id) && actions(:index) && index(download_links: proc { current_admin_user.viewer? }) { column :name } }

    expect(rake(:doctor, AS: admin.email).first).to exclude("Pet has columns").and include("Pet: id, name (from")
  end
end
