# frozen_string_literal: true

RSpec.describe "Reading an index that the app has reshaped" do
  let!(:ann) { create_volunteer(name: "Ann", hours: 5) }
  let!(:bob) { create_volunteer(name: "Bob", hours: 10, team: front_desk) }
  let!(:cy) { create_volunteer(name: "Cy", hours: 20) }

  # A second model of the volunteers, with none of the dummy app's declarations.
  def register_people(&body)
    stub_const("Person", Class.new(ApplicationRecord) { self.table_name = "volunteers" })
    register_on(Person) do
      config.filters = false
      config.sort_order = "name_asc"
      instance_exec(&body)
    end
  end

  def names(**arguments) = queried("Person", :name, **arguments)

  def warn_about(person, **attributes) = person.warnings.create!(issued_by: admin, reason: "Late", severity: "low", **attributes)

  describe "with its own paging" do
    {
      "apply_pagination" => proc { def apply_pagination(chain) = chain.reorder(hours: :desc).page(1).per(2) },
      "collection" => proc { def collection = @collection ||= Person.order(hours: :desc).page(1).per(2) },
      "a callback" => proc { before_action(only: :index) { @people = Person.order(hours: :desc).page(1).per(2) } }
    }.each do |place, cap|
      it "gives nothing past a cap in #{place}" do
        register_people { controller(&cap) }

        expect([names, names(order: "hours_asc"), names(offset: 1), names(q: { hours_lt: 15 })])
          .to eq([%w[Cy Bob], %w[Bob Cy], %w[Bob], %w[Bob]])
        expect(aggregate("Person", metrics: %w[count sum:hours])["groups"]).to eq([{ "count" => 2, "sum:hours" => 30 }])
        expect([query("Person", q: { name_eq: "Ann" }), aggregate("Person")]).to all(include("note" => /first 2 rows/))
      end
    end

    [false, true].each do |decorated|
      it "gives every page's rows#{" through a decorator" if decorated}" do
        stub_const("PersonDecorator", Class.new(Draper::Decorator) { delegate_all })
        register_people do
          decorate_with PersonDecorator if decorated
          controller { def apply_pagination(chain) = chain.page(params[:page]).per(2) }
        end

        expect(names).to eq(%w[Ann Bob Cy])
        expect(query("Person")).to exclude("note")
      end
    end

    it "has the app work out its figures for the rows that are given" do
      register_people do
        config.per_page = 2
        before_action(only: :index) { @tally = VolunteerWarning.where(volunteer_id: collection.map(&:id)).group(:volunteer_id).count }
        index { column("Warnings") { |person| assigns[:tally].fetch(person.id, 0) } }
      end
      warn_about(cy)

      expect(queried("Person", :display).pluck("Warnings")).to eq(%w[0 0 1])
    end
  end

  describe "beside a stock page that only some rows have" do
    {
      "finder" => proc { def find_resource = scoped_collection.where(hours: 20).find(params[:id]) },
      "scope" => proc { def scoped_collection = action_name == "index" ? super : super.where(hours: 20) },
      "guard" => proc { before_action(only: :show) { head :forbidden if Person.where(hours: ..19).exists?(params[:id]) } }
    }.each do |narrower, declaration|
      it "does not hand over the columns of a show page with its own #{narrower}" do
        register_people do
          index(download_links: false) { column :name }
          controller(&declaration)
        end

        expect(query("Person")["records"].first).to eq("id" => ann.id, "name" => "Ann")
        expect([ann, cy].map { |person| show("Person", id: person.id).dig("record", "email") }).to eq([nil, cy.email])
      end
    end

    it "does not hand over the columns of a narrower export" do
      register_people do
        actions :index
        index { column :name }
        controller { def scoped_collection = request.format.csv? ? super.where(hours: 20) : super }
      end

      expect(query("Person")["records"].first).to eq("id" => ann.id, "name" => "Ann")
    end
  end

  describe "with its own select list" do
    def register_selecting(scope)
      register_people do
        actions :index
        config.sort_order = "team_id_asc"
        index(download_links: false) { %i[team_id name hours].each { |name| column name } }
        controller { define_method(:scoped_collection) { scope.call(super()) } }
      end
    end

    it "does not give what a masked column stores" do
      register_selecting(->(people) { people.select("id, team_id, hours, 'Somebody' AS name") })

      expect(query("Person").to_json).to include("Somebody").and exclude("Ann")
      expect([aggregate("Person", group_by: %w[name]), query("Person", q: { name_eq: "Ann" })]).to all(fail_with(:invalid_arguments))
    end

    it "refuses to show a field that it leaves out" do
      register_people do
        mcp only: %i[name hours]
        controller { def scoped_collection = super.select(:id, :name) }
      end

      expect(show("Person", id: ann.id, fields: %w[name])["record"]).to eq("id" => ann.id, "name" => "Ann")
      expect(show("Person", id: ann.id, fields: %w[name hours])).to fail_with(:invalid_arguments, /hours/)
    end

    it "filters and sums the lines of a report" do
      register_selecting(->(people) { people.group(:team_id).select("team_id, MIN(name) AS name, SUM(hours) AS hours") })

      expect([queried("Person", :hours), queried("Person", :hours, q: { hours_gt: 20 })]).to eq([[25, 10], [25]])
      expect(aggregate("Person", metrics: %w[count max:hours])["groups"]).to eq([{ "count" => 2, "max:hours" => 25 }])
    end

    it "gives only the rows that DISTINCT ON keeps" do
      skip "Only PostgreSQL has it" unless postgresql?
      register_selecting(->(people) { people.select("DISTINCT ON (team_id) volunteers.*").order(:team_id, :id) })

      expect(aggregate("Person", group_by: %w[name])["groups"].pluck("name")).to eq(%w[Ann Bob])
    end
  end

  describe "whose block reads the collection" do
    it "labels a column by the rows that are given" do
      register_people { index { column("Of #{collection.sum(&:hours)}") { |person| "#{person.hours}h" } } }

      expect(queried("Person", :display, q: { hours_lt: 15 })).to eq([{ "Of 15" => "5h" }, { "Of 15" => "10h" }])
    end

    it "is empty on a tab with no rows, as the blank slate is" do
      register_people do
        scope("Idle") { |people| people.where(hours: 0) }
        index { div { (collection.sum(&:hours) / collection.size).to_s } }
      end

      expect(query("Person", scope: "idle")).to include("records" => [], "total" => 0)
    end
  end

  describe "with its own filtering" do
    it "reads q as any other index does, although the app calls Ransack itself" do
      register_on(Donation) { controller { def apply_filtering(chain) = (@search = chain.ransack(params[:q] || {})).result } }
      paid = create_donation(status: :paid, received_at: Time.zone.local(2026, 3, 4, 12))
      create_donation

      expect([{ status_eq: "paid" }, { received_at_lteq: "2026-03-04" }].map { |q| queried("Donation", q:) }).to all(eq([paid.id]))
    end

    it "does not apply another index's default filter to an association" do
      register_on(VolunteerWarning) { before_action(only: :index) { params[:q] ||= { severity_eq: "high" } } }
      warning = warn_about(bob)

      expect(show("Volunteer", id: bob.id, include: %w[warnings])["record"]["warnings"].pluck("id")).to eq([warning.id])
    end

    it "searches only the record that a has_one picks" do
      warn_about(ann, created_at: 1.day.ago)
      warn_about(ann, severity: "high")
      warn_about(bob)

      expect(queried("Volunteer", q: { latest_warning_severity_eq: "low" })).to eq([bob.id])
    end

    it "takes a date for the whole day in a declared filter too" do
      register_on(Team) { filter :donations_received_at, as: :date_range }
      create_donation(team: kitchen, received_at: Time.zone.local(2026, 3, 4, 12))

      expect(queried("Team", q: { donations_received_at_lteq: "2026-03-04" })).to eq([kitchen.id])
      expect(query("Team", q: { donations_received_at_gteq: "2026-02-31" })).to fail_with(:invalid_arguments)
    end

    it "gives a declared scope a 0 or a 1, which Ransack would read as false and true" do
      register_people do
        config.filters = true
        filter :at_least, as: :string
      end
      Person.scope :at_least, ->(hours) { where(hours: hours.to_i..) }
      Person.define_singleton_method(:ransackable_scopes) { |*| %i[at_least] }

      expect(names(q: { at_least: 10 })).to eq(%w[Bob Cy])
      ann.update!(hours: 0)
      expect([0, 1].map { |at_least| names(q: { at_least: }) }).to eq([%w[Ann Bob Cy], %w[Bob Cy]])
    end
  end
end
