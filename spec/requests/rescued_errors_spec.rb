# frozen_string_literal: true

RSpec.describe "An exception that stops a call" do
  let(:terms) { "http://www.example.com/terms" }

  before do
    stub_const("TermsDue", Class.new(StandardError))
    counting_action
  end

  def rescuing(kind, &handler)
    base = ActiveAdmin::BaseController
    before = base.rescue_handlers
    undo << -> { base.rescue_handlers = before }
    base.rescue_from(kind, &handler || proc { redirect_to "/terms?token=abcdef", alert: "Accept them first." })
    AdminChanges.reload
    draw_routes { [ActiveAdmin.routes(self), get("/terms", to: ->(_) { [200, {}, []] })] }
  end

  def every_kind_of_call
    id = volunteer.id
    [probe, query("Volunteer"), show("Volunteer", id:), aggregate("Volunteer"), describe_form("Volunteer"), edit(volunteer, hours: 9),
     create("Volunteer", attributes: { name: "New", email: "new@example.com", team_id: kitchen.id }),
     add_comment("Volunteer", id:, body: "Hi")]
  end

  def say_where_to_go
    fail_with(:refused, /sends this user to #{terms}\./)
      .and include("redirect_to" => "#{terms}?token=[FILTERED]", "flash" => { "alert" => "Accept them first." })
  end

  context "when every controller raises it, and the app redirects for its class" do
    before do
      on_every_controller { raise TermsDue if current_admin_user.email.start_with?("admin") }
      rescuing TermsDue
    end

    it "is refused with the place to go, and is no fault" do
      volunteer
      results = leaving_the_database_as_it_is { [*every_kind_of_call, call("list_resources"), probe(zzz: 1), query("Nope")] }

      expect(results).to all(say_where_to_go)
      expect([reported_errors, calls.pluck(:outcome).uniq]).to eq([[], %w[refused]])
    end

    it "leaves a listing that says so" do
      listed = tools

      expect(listed.dig("list_resources", "description")).to include("sends this user to #{terms}.").and exclude("abcdef")
      expect(listed).to include("query", "update").and exclude("volunteer_probe")
    end

    it "is over once the user has been there" do
      admin.update!(email: "accepted@example.com")

      expect([tools.to_s, every_kind_of_call]).to match([include("volunteer_probe").and(exclude("terms")), all(exclude("code"))])
    end
  end

  it "is refused when one resource raises it" do
    on_volunteers { before_action { raise TermsDue } }
    rescuing TermsDue

    expect(every_kind_of_call).to all(say_where_to_go)
    expect([query("Team"), runs]).to match([include("records"), 0])
  end

  it "is refused for an action in a format that the handler lacks" do
    on_volunteers { before_action { raise TermsDue } }
    rescuing(TermsDue) { respond_to { |format| format.html { redirect_to "/terms" } } }

    expect(call("volunteer_hours_report")).to fail_with(:refused, /terms/)
  end

  {
    "rescued as StandardError" => proc { rescuing StandardError },
    "rescued as Exception" => proc { rescuing "Exception" },
    "taken first by a later catch-all" => proc { [TermsDue, StandardError].each { |kind| rescuing kind } },
    "answered without a redirect" => proc { rescuing(TermsDue) { render plain: "Sorry" } },
    "not rescued" => proc {}
  }.each do |kind, arrange|
    it "is failed when it is #{kind}" do
      instance_exec(&arrange)
      on_volunteers { before_action { raise TermsDue } }

      expect([probe, reported_errors]).to match([fail_with(:failed, /\AThe app raised/).and(exclude("redirect_to")), [TermsDue]])
    end
  end

  it "is failed when the body raises it" do
    rescuing TermsDue
    on_volunteers { controller { def probe = raise(TermsDue) } }

    expect([probe, reported_errors]).to match([fail_with(:failed), [TermsDue]])
  end

  describe "is worded as" do
    it "the gem's, when the gem's code raised it" do
      draw_routes { scope(":account") { ActiveAdmin.routes(self) } }

      expect([probe, query("Volunteer")]).to all(fail_with(:failed, /\Aactiveadmin_mcp itself raised/))
      expect(reported_errors).to all(be_a(ActiveadminMcp::ConfigurationError))
    end

    it "nobody's, when the gem called a library that raised it" do
      allow(Nokogiri).to receive(:HTML5).and_raise(ArgumentError)

      expect([describe_form("Volunteer"), reported_errors]).to match([fail_with(:failed, /\AAn error was raised/), [ArgumentError]])
    end

    it "the app's, when the app called a library that raised it" do
      on_volunteers { controller { def probe = Volunteer.update_all("nonsense = 1") } }

      expect([probe, reported_errors]).to match([fail_with(:failed, /\AThe app raised/), [ActiveRecord::StatementInvalid]])
    end
  end

  describe "in a save" do
    def create_note(&callback)
      model = stub_const("Memo", Class.new(Post))
      model.before_save(&callback)
      register_on(model) do
        permit_params :title
        form { |f| f.input :title }
      end
      leaving_the_database_as_it_is { create("Memo", attributes: { title: "New" }) }
    end

    it "is failed when a callback misses a method that ends in _url" do
      expect([create_note { nil.avatar_url }, reported_errors]).to match([fail_with(:failed, /\AThe app raised/), [NoMethodError]])
    end

    it "is failed when the controller's own callback does" do
      on_volunteers { before_save { avatar_url(1) } }

      expect([edit(volunteer, hours: 2), reported_errors]).to match([fail_with(:failed), [NoMethodError]])
    end

    it "is refused when a callback aborts" do
      expect(create_note { throw :abort }).to fail_with(:refused)
      reported_errors
    end
  end
end
