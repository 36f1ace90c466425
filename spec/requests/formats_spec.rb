# frozen_string_literal: true

require "tmpdir"

RSpec.describe "The format that an action is asked for" do
  def templates(files)
    folder = Pathname(Dir.mktmpdir).tap { |made| undo << -> { made.rmtree } }
    folder.join("admin/volunteers").mkpath
    files.each { |name, text| folder.join("admin/volunteers", name).write(text) }
    on_volunteers { controller { prepend_view_path folder } }
  end

  # Each run of its body adds an hour, and then answers as the block does.
  def answering(**options, &answer)
    on_volunteers { controller { define_method(:reply, &answer) } }
    probe_action(**options) { resource.increment!(:hours) && reply }
  end

  %i[post get].each do |method|
    context "with a #{method.upcase} action" do
      it "is JavaScript where that is its only template" do
        templates("probe.js.erb" => "alert('<%= j \"Now \#{resource.hours} by \#{request.format.symbol}\" %>')")
        probe_action(method:) { resource.increment!(:hours) if request.xhr? }

        expect([probe, runs]).to match([be_done.and(include("text" => "Now 1 by js")), 1])
      end

      it "gives the text of an alert that is rendered whatever the format" do
        answering(method:) { render js: "alert('Already first')" }

        expect([probe, runs]).to match([be_done.and(include("text" => "Already first")), 1])
      end

      it "is done where there is no template at all" do
        answering(method:) { nil }

        expect([probe, runs]).to match([be_done.and(include("status" => 204)), 1])
      end
    end
  end

  it "is one that its respond_to names" do
    probe_action do
      resource.increment!(:hours)
      respond_to do |format|
        format.js { head :ok }
        format.json { render json: [request.format.symbol] }
      end
    end

    expect([probe["data"], runs]).to eq([%w[json], 1])
  end

  it "stays HTML where respond_to names that too" do
    templates("probe.js.erb" => "alert('Script')")
    probe_action do
      respond_to do |format|
        format.js
        format.html { redirect_to resource_path, notice: "Page" }
      end
    end

    expect(probe).to include("flash" => { "notice" => "Page" }).and exclude("text")
  end

  it "is seen by the app's callbacks" do
    on_volunteers { before_action { head :forbidden if request.format.json? && current_admin_user.email.start_with?("second") } }
    probe_action { respond_to { |format| format.json { render json: [resource.hours] } } }
    second = AdminUser.create!(email: "second@example.com", password: "password", role: :admin)

    expect([probe(as: second), probe]).to match([fail_with(:refused).and(exclude("data")), include("data" => [0])])
  end

  context "when only running the body shows it" do
    before { templates("closed.js.erb" => "alert('Closed')", "_row.js.erb" => "alert('Closed')") }

    {
      "a respond_to in another method" => proc { respond_to { |format| format.js { render :closed } } },
      "a template of another name" => proc { render :closed },
      "a partial" => proc { render partial: "row" }
    }.each do |name, answer|
      it "follows #{name}, and runs the body once" do
        answering(&answer)

        expect([probe, runs]).to match([be_done.and(include("text" => "Closed")), 1])
      end
    end

    it "passes over a declared format that has no template" do
      templates("probe.js.erb" => "alert('Closed')")
      answering(format: :html) { respond_to(:html, :js) }

      expect([probe, runs]).to match([be_done.and(include("text" => "Closed")), 1])
    end

    it "leaves out data in a format that the callbacks were not asked about, until it is declared" do
      answering { respond_to { |format| format.json { render json: %w[rows] } } }
      expect([probe, runs]).to match([be_done.and(include("note" => /format: :json/)).and(exclude("data")), 1])

      on_volunteers { mcp_action :probe, description: "Probe", format: :json }
      expect(probe).to include("data" => %w[rows])
    end

    it "is still failed for a template that exists in no format" do
      answering { render :nowhere }

      expect([probe, reported_errors]).to match([fail_with(:failed), [ActionView::MissingTemplate]])
    end

    it "lets a built-in write redirect, beside a JavaScript template" do
      templates("update.js.erb" => "<% raise 'drawn' %>")

      expect(edit(volunteer, hours: 3)).to include("updated" => %w[hours], "flash" => include("notice"))
    end
  end

  it "fails a read that has nothing to answer with" do
    probe_action(method: :get, read_only: true) { nil }

    expect([probe, reported_errors]).to match([fail_with(:failed), [ActionController::MissingExactTemplate]])
  end

  it "filters an alert's secrets, and gives none of the script" do
    volunteer.update!(passport_number: "X'1234567")
    answering { render js: "$('#row').remove(); alert('Passport #{helpers.j(resource.passport_number)}')" }

    expect([probe["text"], response.body]).to match(["Passport [FILTERED]", exclude("remove()")])
  end

  it "is not changed for a browser" do
    templates("probe.js.erb" => "alert('Closed')")
    probe_action(method: :get) { nil }
    sign_in admin

    expect(get("/admin/volunteers/#{volunteer.id}/probe")).to eq(406)
  end
end
