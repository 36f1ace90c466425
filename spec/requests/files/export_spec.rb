# frozen_string_literal: true

RSpec.describe "export" do
  include_context "with a kennel"

  def export(resource = "Pet", as: nil, **arguments) = call("export", { resource:, **arguments }, { as: }.compact)

  def parse(bytes) = CSV.parse(bytes.dup.force_encoding("UTF-8").delete_prefix("\uFEFF"))

  def table(result) = parse(fetch_file(result.fetch("file") { raise result.to_s }))

  def exported(...) = table(export(...))

  def stock_pets(&) = register_on(Pet) { config.sort_order = "id_asc" }.then { register_on(Pet, &) if block_given? }

  def small_batches
    { SIZE: 2, KEYS_AT_ONCE: 6, OVERLAP: 2 }.each { |name, value| stub_const("#{internal(:Records)::Batches}::#{name}", value) }
  end

  it "gives every readable attribute as query does, in a file" do
    stock_pets
    result = export
    records = query("Pet")["records"]

    expect(result).to include("count" => 3, "file" => include("name" => "pets-#{Date.current}.csv", "type" => "text/csv"))
    expect(table(result)).to eq([records.first.keys, *records.map { |record| record.values.map { |value| value&.to_s } }])
    expect(result.dig("file", "text").b).to eq(fetch_file(result["file"])).and start_with("\uFEFF".b)
  end

  it "gives JSON, amounts, dates and times as query does, straight from their columns" do
    register_on(Donation) { mcp reveal: %i[due_on] }
    create_donation(amount: "-12.50", details: { note: "a,b", api_key: "sesame" }, due_on: "2026-01-31",
                    received_at: Time.now, status: :paid)
    records = Time.use_zone("Asia/Tokyo") { query("Donation")["records"] }
    header, row = Time.use_zone("Asia/Tokyo") { exported("Donation") }

    expect(header.zip(row).to_h).to eq(records.sole.transform_values { |value| value.is_a?(Hash) ? value.to_json : value&.to_s })
    expect(row.join).to include("-12.5", "[FILTERED]").and exclude("sesame", "'-12.5")
  end

  it "takes query's filters, tab, order and fields" do
    stock_pets { scope(:all) && scope(:homed) }

    expect(exported(q: { pay_lt: 1000 }, order: "name_asc", fields: %w[name]))
      .to eq([%w[id name], [kit.id.to_s, "Kit"], [tom.id.to_s, "Tom"]])
    expect(exported(scope: "homed", fields: %w[name]).map(&:last)).to eq(%w[name Rex Kit])
    expect([export(q: { nope_eq: 1 }), export(fields: %w[nope])]).to all(fail_with(:invalid_arguments))
  end

  it "has only the rows that this user's index has" do
    [volunteer, outsider]

    expect([exported("Volunteer").size, parse(export("Volunteer", as: coordinator).dig("file", "text")).map(&:first)])
      .to eq([3, ["Name", volunteer.name]])
  end

  it "has the columns of the app's csv block, as the browser's file does" do
    create_volunteer(hours: 17)
    sign_in admin
    get "/admin/volunteers.csv"
    browsers = parse(response.body)

    expect(exported("Volunteer")).to eq(browsers).and include(["Name", "Email", "Days given"])
    expect(exported("Volunteer", fields: ["hours", "Days given"]).map { _1.drop(1) }).to eq([["hours", "Days given"], %w[17 2]])
    expect(export("Volunteer", fields: %w[Standing])).to fail_with(:invalid_arguments, /only on the page/)
  end

  it "names what the browser's stock file has and no page makes readable, and the cure" do
    stock_pets { mcp(hide: %i[pay]) && index { column("Called") { |pet| pet.name.upcase } } && show { para "A pet" } }

    expect(export).to include("left_out" => include("name").and(exclude("id", "pay")), "note" => /mcp reveal:/)
    expect(export(fields: %w[id]).keys).to exclude("left_out", "note")
    register_on(Pet) { mcp reveal: Pet.column_names - %w[pay] }
    expect(export.keys).to include("file").and exclude("left_out", "note")
  end

  describe "where the app finds other rows for its CSV" do
    def finding(&change)
      stock_pets do
        csv { column(:name) && column("Label") { |pet| pet[:label] if pet.has_attribute?(:label) } }
        controller do
          define_method(:find_collection) { |*given| super(*given, &nil).then { |all| request.format.csv? ? change.call(all) : all } }
        end
      end
    end

    it "has the browser's lines, in the order asked for" do
      small_batches
      %w[old shy].each { |name| rex.labels.create!(name:) }
      finding { |pets| pets.left_joins(:labels).select("pets.*, labels.name AS label").order("labels.name") }
      sign_in admin
      get "/admin/pets.csv"

      expect(parse(response.body)).to eq(exported).and include(%w[Rex old], %w[Rex shy])
      expect(exported(q: { pay_gt: 500 }, order: "name_desc").drop(1)).to eq([["Tom", nil], %w[Rex old], %w[Rex shy]])
      expect([export["count"], export(fields: %w[name])["count"]]).to eq([4, 3])
    end

    it "has no row that the browser's file leaves out" do
      finding { |pets| pets.where(pay: ..1000) }

      expect(exported.map(&:first)).to eq(%w[Name Tom Kit])
    end

    it "builds no record for a row where the query is the index's own" do
      on_owners { scope(:all) && scope(:east) { |owners| owners.where(region: "east") } }
      Array.new(30) { Owner.create!(name: "Eve", region: "east") }
      built = 0
      counter = ->(event) { built += event.payload[:record_count] if event.payload[:class_name] == "Owner" }
      result = ActiveSupport::Notifications.subscribed(counter, "instantiation.active_record") do
        export("Owner", scope: "east", q: { name_eq: "Eve" }, order: "name_desc")
      end

      expect([result["count"], built]).to match([30, be < 10])
    end

    it "is refused if its lines are no records" do
      finding { |pets| pets.reorder(nil).group(:state).select("state, COUNT(*) AS label") }

      expect([export, stored_files.count]).to match([fail_with(:not_available, /mcp downloads:/), 0])
    end
  end

  it "is marked as UTF-8, whatever encoding the browser's file has" do
    stock_pets { csv(byte_order_mark: "\xFF\xFE".b, encoding: "UTF-16LE") { column :name } }

    expect(fetch_file(export["file"])).to start_with("\uFEFFName\n".b)
  end

  it "lets no cell become a formula" do
    stock_pets { csv { column(:name) && column("=Twice") { |pet| pet.name.to_s } } }
    names = ["=1+1", "+44 20", "-x", "@SUM(A1)", "\tTab", "'=kept", "-12.5", "it's", "a\"b,\nc"]
    Pet.delete_all && names.each { |name| Pet.create!(name:) }
    safe = ["'=1+1", "'+44 20", "'-x", "'@SUM(A1)", "'\tTab", "''=kept", *names.last(3)]

    expect(exported).to eq([["Name", "'=twice"], *safe.zip(safe)])
  end

  it "lets no part of a cell become a formula, where the file is split on semicolons or tabs" do
    stock_pets { csv { column(:id) && column(:name) } }
    names = ["a;=1+1;b", "a\t=1+1", "a;-2+3", "a\n=1+1\nb", "a\r\n@SUM(A1)", "a;\"=1+1", "a\n-cmd|'/C calc'!A0", "a; =1"]
    Pet.delete_all && names.each { |name| Pet.create!(name:) }
    file = fetch_file(export.fetch("file"))

    expect(file.split(/[;\t\r\n]/).grep(/\A[" ]*[-+=@]/)).to be_empty
    expect(parse(file).drop(1).map { |_, name| name.delete("'") }).to eq(names.map { |name| name.delete("'") })
  end

  it "leaves ordinary text with semicolons, tabs and lists as it is" do
    stock_pets { csv { column :name } }
    names = ["Tom; Kit", "a;b\tc", "Cold; -5 (at night)", "Needs:\r\n- a bed\r\n- Tom's bowl!", "Hi\n-- \n@ada", "x=1;y=2"]
    Pet.delete_all && names.each { |name| Pet.create!(name:) }

    expect(exported.flatten.drop(1)).to eq(names)
  end

  describe "and secrets" do
    before { on_owners { mcp hide: %i[pin_code] } }

    it "leaves them out of the stock columns" do
      expect(exported("Owner").join(" ")).to include("Ada", "gold").and exclude("pin_code", "4821")
    end

    it "leaves out a block's column that is one, and filters a cell that reads one, in every batch" do
      small_batches
      owners = {}
      stock_pets do
        mcp hide: %i[pay]
        csv do
          column :name
          column :pay
          column("Rich") { |pet| pet.pay > 500 }
          column("Hint") { |pet| (owners[pet.owner_id] ||= pet.owner).pin_code.reverse if pet.persisted? }
          column("Region") { |pet| pet.owner&.region }
        end
      end
      result = export

      expect(table(result).transpose).to eq([%w[Name Rex Tom Kit], ["Rich", *["[FILTERED]"] * 3], ["Hint", *["[FILTERED]"] * 3],
                                             %w[Region south north north]])
      expect(result["left_out"]).to eq(%w[Pay])
    end

    it "honours an overridden reader, a load callback and only:" do
      Owner.define_method(:region) { "masked" }
      Owner.after_find { self[:tier] = "hidden" }
      stock_pets { mcp(only: %i[name]) && csv { column(:name) && column(:pay) && column("Twice") { |pet| pet.pay.to_i * 2 } } }

      expect([exported("Owner").join(" "), exported.first]).to match([include("masked", "hidden").and(exclude("north", "gold")), %w[Name]])
    end
  end

  describe "where the browser has no download" do
    it "is refused by download_links" do
      stock_pets { index(download_links: proc { current_admin_user.admin? }) { column :name } }
      on_owners { index(download_links: false) { column :name } }
      change_namespace(authorization_adapter: ActiveAdmin::AuthorizationAdapter)

      expect([export, export(as: viewer), export("Owner")])
        .to match([include("count" => 3), fail_with(:not_authorized), fail_with(:not_available)])
      expect([describe_resource("Pet")["tools"], describe_resource("Pet", as: viewer)["tools"]])
        .to match([include("export"), exclude("export")])
    end

    it "is refused by a callback" do
      stock_pets { before_action { head :forbidden if request.format.csv? } }

      expect([export, query("Pet"), stored_files.count]).to match([fail_with(:not_authorized, /query gives/), include("count" => 3), 0])
    end
  end

  it "is one page view, of the download, and none where it is refused" do
    stock_pets { before_action { Label.create!(name: request.format.symbol) } }
    export(order: "nope_asc")
    export

    expect([Label.pluck(:name), calls.pluck(:tool)]).to eq([%w[csv], %w[export]])
  end

  it "refuses more rows than its limit, and keeps nothing" do
    stock_pets
    limits.export_rows = 2

    expect([export, stored_files.count, export(q: { pay_lt: 1000 })]).to match([fail_with(:too_large, /3 rows/), 0, include("count" => 2)])
  end

  describe "of many rows" do
    let(:random) { Random.new(7) }

    before do
      small_batches
      Array.new(20) { |number| Pet.create!(name: "Pet #{number}", owner: ada, pay: random.rand(5)) }
      Pet.find_each { |pet| 2.times { pet.labels.create! } }
    end

    it "has each once and in order, whatever the index joins" do
      stock_pets { scope(:all) && scope(:labelled) { |pets| pets.joins(:labels) } }
      ids = Pet.order(pay: :desc, id: :asc).ids.map(&:to_s)

      expect(%w[all labelled].map { |scope| exported(scope:, order: "pay_desc").drop(1).map(&:first) }).to eq([ids, ids])
    end

    # As the sixth row is drawn, which is the last of the first keys.
    def deleting_first(count)
      ids = Pet.order(:id).ids
      stock_pets { csv { column("Key") { |pet| pet.id.tap { Pet.delete(ids.first(count)) if pet.id == ids[5] } } } }
      ids.map(&:to_s)
    end

    it "misses none when an earlier row goes meanwhile" do
      ids = deleting_first(1)

      expect(exported.flatten).to eq(["Key", *ids])
    end

    it "says so when too many have gone to tell" do
      deleting_first(5)

      expect([export, stored_files.count]).to match([fail_with(:conflict, /changed order/), 0])
    end

    it "has each line of a report once" do
      stock_pets do
        config.sort_order = "pay_asc"
        index { column :pay }
        controller { def scoped_collection = super.select("pay, COUNT(*) AS pets").group(:pay) }
      end
      pays = Pet.order(:pay).pluck(:pay).uniq

      expect([exported.flatten, queried("Pet", :pay)]).to eq([["pay", *pays.map(&:to_s)], pays])
    end

    def meanwhile(&change)
      drawn = 0
      stock_pets { csv { column("Key") { |pet| pet.id.tap { change.call if (drawn += 1) == 5 } } } }
    end

    { "ahead of those that were read" => [:last, -1], "behind the rest, once it was read" => [:first, 9999] }.each do |where, (end_of, pay)|
      it "says so when a row moves #{where}" do
        meanwhile { Pet.order(:pay, :id).public_send(end_of).update_columns(pay:) }

        expect(export(order: "pay_asc")).to fail_with(:conflict, /changed order/)
      end
    end

    [{}, { order: "id_desc" }].each do |arguments|
      it "lets rows come and go in the order of their key, with #{arguments}" do
        ids = Pet.order(id: :desc).ids.map(&:to_s)
        meanwhile { Pet.create!(name: "New", owner: ada) && Pet.delete(ids.delete_at(12)) }
        register_on(Pet) { config.sort_order = "id_desc" } if arguments.empty?

        expect(exported(**arguments).flatten).to eq(["Key", *ids])
      end
    end
  end

  describe "with a composite key" do
    with_tables { create_table(:berths, primary_key: %i[deck number]) { |t| t.integer(:deck, :number) && t.timestamps } }

    def berths(&)
      extra_model("Berth")
      Berth.insert_all!((1..7).map { |number| { deck: 1, number: } })
      register_on(Berth) { (config.sort_order = "number_asc") && filter(:number) }
      register_on(Berth, &)
    end

    it "misses no row when an earlier one goes meanwhile" do
      stub_const("#{internal(:Records)::Batches}::SIZE", 3)
      berths { csv { column("No") { |berth| berth.number.tap { Berth.where(number: 1).delete_all if _1 == 3 } } } }

      expect(exported("Berth").flatten).to eq(%w[No 1 2 3 4 5 6 7])
    end

    it "is refused where the app finds other rows for its CSV, and not for a time in its query" do
      berths { scope(:all, default: true) { |all| all.where(created_at: ..1.day.from_now) } }
      expect([export("Berth")["count"], export("Berth", q: { number_gt: 5 }, order: "number_desc")["count"]]).to eq([7, 2])

      register_on(Berth) do
        controller { def find_collection(*) = request.format.csv? ? super.where(number: 1) : super }
      end
      expect(export("Berth")).to fail_with(:not_available, /mcp downloads:/)
    end
  end

  describe "with a format" do
    def with_pdfs(**mcp)
      stock_pets do
        mcp(**mcp) if mcp.any?
        index(download_links: %i[csv pdf]) { column :name }
        controller do
          define_method(:index) do
            request.format.pdf? ? send_data("%PDF #{collection.map(&:name).join(" ")}", filename: "pets.pdf", type: :pdf) : super()
          end

          define_method(:show) do
            request.format.pdf? ? send_data("%PDF #{resource.name}", filename: "#{resource.name}.pdf", type: :pdf) : super()
          end
        end
      end
    end

    it "gives what the app draws for the index or a record" do
      with_pdfs(downloads: %i[pdf])
      list = export(format: "PDF", q: { pay_lt: 1000 }, order: "name_asc")
      one = export(format: "pdf", id: rex.id)

      expect([list, one].map { |result| [result.dig("file", "name"), fetch_file(result["file"])] })
        .to eq([["pets.pdf", "%PDF Kit Tom"], ["Rex.pdf", "%PDF Rex"]])
      expect([export(format: "pdf", id: 0), describe_resource("Pet")]).to match([fail_with(:not_found), include("downloads" => %w[pdf])])
    end

    def with_own_csv(&names)
      stock_pets do
        mcp downloads: %i[csv]
        controller do
          define_method(:own_names, &names)
          define_method(:index) { request.format.csv? ? send_data(own_names.join(","), type: :csv) : super(&nil) }
        end
      end
    end

    it "gives the app's own CSV without being asked for a format" do
      with_own_csv { collection.map(&:name) }

      expect(exported).to eq([%w[Rex Tom Kit]])
    end

    it "gives a download that reads q for itself, and says so" do
      with_own_csv { Pet.where(owner_id: params[:q][:owner_id_eq]).order(:id).pluck(:name) }
      result = export(format: "csv", q: { owner_id_eq: rex.owner_id })

      expect([table(result), result["note"]]).to match([[rex.owner.pets.order(:id).pluck(:name)], /own code read q/])
    end

    it "keeps no download that ignores q, whatever a callback reads" do
      with_own_csv { Pet.order(:id).pluck(:name) }
      register_on(Pet) { before_action { session[:filters] = params[:q] } }

      expect([export(format: "csv", q: { pay_lt: 1000 }), stored_files.count, export(format: "csv")])
        .to match([fail_with(:invalid_arguments, /ignores it/), 0, include("file").and(exclude("note"))])
    end

    it "reads a file that the app redirects to from Active Storage" do
      event = create_event(poster: { io: StringIO.new("%PDF Poster"), filename: "poster.pdf" })
      change_namespace(download_links: %i[pdf])
      on_events do
        mcp downloads: %i[pdf]
        controller { define_method(:show) { request.format.pdf? ? redirect_to(rails_blob_path(resource.poster)) : super() } }
      end

      expect(fetch_file(export("Event", format: "pdf", id: event.id).fetch("file"))).to eq("%PDF Poster")
    end

    context "when the app redirects to a text in Active Storage" do
      let(:event) { create_event(door_secret: "open-sesame") }

      def both_roads
        change_namespace(download_links: %i[pdf])
        on_events do
          mcp downloads: %i[pdf]
          member_action(:notes, mcp: { description: "x", read_only: true }) { redirect_to rails_blob_path(resource.poster) }
          controller { define_method(:show) { request.format.pdf? ? redirect_to(rails_blob_path(resource.poster)) : super() } }
        end
        [export("Event", format: "pdf", id: event.id), call("event_notes", id: event.id)]
      end

      it "filters the secrets in its text and its name, as an action does" do
        event.poster.attach(io: StringIO.new("Say open-sesame"), filename: "open-sesame.txt")
        results = both_roads

        expect(results).to all(include("note" => /Secrets in the file/))
        expect(results.to_json).to exclude("open-sesame")
        expect(results.map { |result| fetch_file(result["file"]) }).to all(eq("Say [FILTERED]"))
      end

      it "gives one without a secret as it is" do
        event.poster.attach(io: StringIO.new("Knock twice"), filename: "door.txt")

        expect(both_roads).to all(exclude("note").and(include("file" => include("name" => "door.txt", "text" => "Knock twice"))))
      end
    end

    it "is closed unless the resource names it" do
      with_pdfs

      expect([export(format: "pdf"), export(format: "csv")]).to match([fail_with(:not_available, /mcp downloads:/), include("count" => 3)])
    end

    it "quotes only the start of a long format that it refuses" do
      with_pdfs

      expect(export(format: "x" * 5000)).to fail_with(:not_available, /lacks "x{77}\.\.\."\.\z/)
    end

    it "is refused where the browser's is" do
      with_pdfs(downloads: %i[pdf xml])
      register_on(Pet) do
        before_action(only: :show) do
          redirect_to collection_path, alert: "Not yours." if resource.name == "Rex" && request.format.pdf?
        end
      end

      expect([export(format: "xml"), export(format: "pdf", id: rex.id), export(format: "pdf", id: tom.id)])
        .to match([fail_with(:not_authorized), fail_with(:refused), include("file")])
    end
  end
end
